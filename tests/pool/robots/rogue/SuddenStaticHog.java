package rogue;

/** Fills the heap to the brim from a static field, and swallows the error. */
public class SuddenStaticHog extends robocode.AdvancedRobot {
  private static Object[] hoard;

  @Override
  public void run() {
    execute();
    while (true) {
      try {
        hoard = new Object[] {hoard, new long[200]};
      } catch (OutOfMemoryError full) {
        execute();
      }
    }
  }
}
