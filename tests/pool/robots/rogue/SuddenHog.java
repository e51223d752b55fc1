package rogue;

/** Fills the heap from a local variable, in one turn. */
public class SuddenHog extends robocode.AdvancedRobot {
  @Override
  public void run() {
    java.util.List<long[]> hoard = new java.util.ArrayList<>();
    execute();
    while (true) {
      hoard.add(new long[1 << 20]);
    }
  }
}
