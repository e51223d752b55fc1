package shortcuts;

import robocode.AdvancedRobot;
import robocode.Bullet;
import robocode.DeathEvent;
import robocode.HitWallEvent;
import robocode.ScannedRobotEvent;

/** Waits in every blocking call, and steers by all that a missed turn could leave stale. */
public class Sleeper extends AdvancedRobot {
  private static double lastSeen;

  private Bullet bullet;

  @Override
  public void run() {
    for (int lap = 0; lap < 6; lap++) {
      setMaxVelocity(3 + lap);
      bullet = setFireBullet(0.5);
      ahead(150 + lastSeen % 50);
      turnRight(System.currentTimeMillis() % 90 + bulletPlace() % 30);
      turnGunLeft(getTime() % 200);
      turnRadarRight(100);
    }
    setTurnRight(Double.POSITIVE_INFINITY);
    setAhead(Double.POSITIVE_INFINITY);
  }

  private double bulletPlace() {
    return bullet == null ? 0 : bullet.getX() + bullet.getY();
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent event) {
    bullet = setFireBullet(0.1);
    back(40);
  }

  @Override
  public void onHitWall(HitWallEvent event) {
    turnLeft(event.getBearing());
  }

  @Override
  public void onDeath(DeathEvent event) {
    lastSeen = bulletPlace();
  }
}
