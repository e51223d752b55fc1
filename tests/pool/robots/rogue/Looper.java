package rogue;

/** Never ends its third turn. */
public class Looper extends robocode.AdvancedRobot {
  @Override
  public void run() {
    execute();
    execute();
    smoothWalls();
  }

  private void smoothWalls() {
    while (true) {}
  }
}
