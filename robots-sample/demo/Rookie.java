package demo;

import robocode.JuniorRobot;

/**
 * A {@link JuniorRobot} works in whole numbers, and reads what it knows from fields.
 *
 * <p>Rookie looks around, shoots at what it finds, and steps aside when it is hit.
 */
public class Rookie extends JuniorRobot {
  /** Unlike the other kinds, a junior robot has this method called again and again. */
  @Override
  public void run() {
    setColors(orange, black, yellow);
    turnGunRight(360);
    turnAheadRight(120, 60);
  }

  @Override
  public void onScannedRobot() {
    if (!gunReady) {
      return;
    }
    // The fields change as turns pass, so decide before acting.
    int power = scannedDistance < 250 || scannedVelocity == 0 ? 3 : 1;
    turnGunTo(scannedAngle);
    fire(power);
  }

  @Override
  public void onHitByBullet() {
    turnTo(hitByBulletAngle + 90);
    ahead(100);
  }

  @Override
  public void onHitWall() {
    turnTo(hitWallAngle + 180);
    ahead(100);
  }
}
