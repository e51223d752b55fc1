package twin;

import robocode.AdvancedRobot;
import robocode.ScannedRobotEvent;

/** Gives the commands that the HTTP tests' twin sends. */
public class Twin extends AdvancedRobot {
  private ScannedRobotEvent scan;

  @Override
  public void run() {
    setAdjustGunForRobotTurn(true);
    setMaxVelocity(7);
    setMaxTurnRate(6.5);
    while (true) {
      command();
      scan = null;
      execute();
    }
  }

  private void command() {
    if (getTime() % 25 == 0) {
      setAhead(getTime() % 75 == 0 ? -130 : 170);
      setTurnRight(37.3);
      setTurnRadarRight(-11.1);
    }
    if (scan == null) {
      setTurnGunRight(17.7);
    } else {
      double direction =
          Math.toDegrees(getHeadingRadians()) + Math.toDegrees(scan.getBearingRadians());
      setTurnGunRight((direction - Math.toDegrees(getGunHeadingRadians())) % 180);
      setFire(600 / scan.getDistance());
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent event) {
    scan = event;
  }
}
