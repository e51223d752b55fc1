package rogue;

/** Fills the heap to the brim from a static field, and swallows the error. */
public class SuddenStaticHog extends robocode.AdvancedRobot {
  private static Object[] hoard;

  @Override
  public void run() {
    execute();
    for (int i = 0; i < 850; i++) {
      hoard = new Object[] {hoard, new byte[100 << 10]};
    }
    // Only the smallest objects leave no room at all.
    while (true) {
      try {
        hoard = new Object[] {hoard};
      } catch (OutOfMemoryError full) {
        execute();
      }
    }
  }
}
