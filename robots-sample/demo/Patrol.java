package demo;

import java.awt.Color;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.Robot;
import robocode.ScannedRobotEvent;
import robocode.util.Utils;

/**
 * A {@link Robot} does one thing at a time: each action returns when it is finished.
 *
 * <p>Patrol paces back and forth, side on to its enemy, and shoots straight at it at each stop.
 */
public class Patrol extends Robot {
  private int direction = 1;
  private double enemyDirection;

  @Override
  public void run() {
    setColors(Color.GREEN.darker(), Color.BLACK, Color.GREEN);
    setAdjustGunForRobotTurn(true);
    while (true) {
      // The radar rides on the gun, and reports whatever it sweeps over.
      turnGunRight(360);
      turnRight(Utils.normalRelativeAngleDegrees(enemyDirection + 90 - getHeading()));
      ahead(direction * (80 + Math.random() * 120));
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent enemy) {
    enemyDirection = getHeading() + enemy.getBearing();
    if (getGunHeat() == 0) {
      turnGunRight(Utils.normalRelativeAngleDegrees(enemyDirection - getGunHeading()));
      // Strong bullets are slow, so they only pay off against a robot that is near or at rest.
      fire(enemy.getDistance() < 200 || enemy.getVelocity() == 0 ? 3 : 1);
    }
  }

  @Override
  public void onHitWall(HitWallEvent wall) {
    direction = -direction;
  }

  @Override
  public void onHitRobot(HitRobotEvent collision) {
    direction = Math.abs(collision.getBearing()) < 90 ? -1 : 1;
  }
}
