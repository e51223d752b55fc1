package probe;

import robocode.Robot;
import robocode.ScannedRobotEvent;

/** A simple robot that fires from a sweep, with the radar on the gun and then off it. */
public class Assisted extends Robot {
  private int shots;

  @Override
  public void run() {
    while (shots < 2) {
      turnGunRight(20);
    }
    turnRadarRight(1);
    while (shots < 4) {
      turnGunRight(20);
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent e) {
    if (getGunHeat() == 0 && shots++ < 4) {
      Log.say(getTime(), "gun", getGunHeading(), "bullet", fireBullet(1).getHeading());
    }
  }
}
