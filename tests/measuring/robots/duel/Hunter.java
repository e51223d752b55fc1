package duel;

import robocode.AdvancedRobot;
import robocode.ScannedRobotEvent;

/** Closes in and fires. The tests weaken a copy by taking out the shot. */
public class Hunter extends AdvancedRobot {
  @Override
  public void run() {
    while (true) {
      turnRight(360);
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent enemy) {
    setTurnRight(enemy.getBearing());
    setAhead(enemy.getDistance() - 100);
    setFire(3);
  }
}
