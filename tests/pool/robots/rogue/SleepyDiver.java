package rogue;

/** Calls itself without end, and takes a turn now and then. */
public class SleepyDiver extends robocode.AdvancedRobot {
  @Override
  public void run() {
    dive(0);
  }

  private int dive(int depth) {
    if (depth % 500 == 0) {
      execute();
    }
    return dive(depth + 1) + 1;
  }
}
