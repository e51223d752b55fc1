package rogue;

/** Fills the heap from a local variable, a little on each turn. */
public class SlowHog extends robocode.AdvancedRobot {
  @Override
  public void run() {
    java.util.List<long[]> hoard = new java.util.ArrayList<>();
    while (true) {
      hoard.add(new long[1 << 20]);
      execute();
    }
  }
}
