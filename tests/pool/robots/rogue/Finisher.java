package rogue;

/** Loops, and loops again in a finally block. */
public class Finisher extends robocode.AdvancedRobot {
  @SuppressWarnings("finally")
  @Override
  public void run() {
    while (true) {
      try {
        while (true) {}
      } finally {
        continue;
      }
    }
  }
}
