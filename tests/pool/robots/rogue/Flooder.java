package rogue;

/** Prints ten million characters in one turn. */
public class Flooder extends robocode.AdvancedRobot {
  @Override
  public void run() {
    String line = "x".repeat(10_000);
    for (int i = 0; i < 1_000; i++) {
      out.println(line);
    }
  }
}
