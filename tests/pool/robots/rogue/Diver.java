package rogue;

/** Calls itself without end. */
public class Diver extends robocode.AdvancedRobot {
  @Override
  public void run() {
    dive(0);
  }

  private int dive(int depth) {
    return dive(depth + 1) + 1;
  }
}
