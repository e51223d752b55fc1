package rogue;

/** Loops in its constructor. */
public class Unborn extends robocode.AdvancedRobot {
  public Unborn() {
    while (true) {}
  }
}
