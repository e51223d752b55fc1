package shortcuts;

import robocode.Robot;

/** Uses nothing that a class file from before Java 5 could not. */
public class Antique extends Robot {
  static double angle = 90 * Math.random();

  @Override
  public void run() {
    turnRight(angle++);
  }
}
