package rogue;

/** Loops in its static initialiser. */
public class Unloaded extends robocode.AdvancedRobot {
  static final int NEVER = spin();

  private static int spin() {
    while (true) {}
  }
}
