package rogue;

/** Fills the heap from a static field, a little on each turn. */
public class SlowStaticHog extends robocode.AdvancedRobot {
  private static final java.util.List<long[]> HOARD = new java.util.ArrayList<>();

  @Override
  public void run() {
    while (true) {
      HOARD.add(new long[1 << 20]);
      execute();
    }
  }
}
