package rogue;

import java.util.ArrayList;
import java.util.List;

/** Keeps a million small objects, well within its share of the heap. */
public class Archivist extends robocode.AdvancedRobot {
  private static final List<Object> KEPT = new ArrayList<>();

  @Override
  public void run() {
    while (KEPT.size() < 1_000_000) {
      KEPT.add(new Object());
    }
    while (true) {
      turnLeft(10);
    }
  }
}
