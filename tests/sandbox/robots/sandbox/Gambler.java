package sandbox;

import java.util.Random;

/** Draws directly what {@link Citizen} draws in roundabout ways. */
public class Gambler extends Tryer {
  @Override
  public void run() {
    ask("draw by reference", () -> Math.random());
    ask("draw by reflection", () -> Math.random());
    ask("stream by reference", () -> new Random().nextInt());
    ask("stream by reflection", () -> new Random().nextInt());
  }
}
