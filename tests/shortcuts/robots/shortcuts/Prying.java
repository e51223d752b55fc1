package shortcuts;

import robocode.Robot;

/** Starts a class by reflection, which passes no check. */
public class Prying extends Robot {
  static double angle;

  static class Hidden {
    static {
      angle = 90 * Math.random();
    }
  }

  @Override
  public void run() {
    try {
      Class.forName("shortcuts.Prying$Hidden");
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
    turnRight(angle);
  }
}
