package robocode.robotinterfaces;

import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;
import robocode.WinEvent;

/** The handlers that every robot has. */
public interface IBasicEvents {
  /** Called when a turn begins. */
  void onStatus(StatusEvent event);

  /** Called when one of this robot's bullets hits a robot. */
  void onBulletHit(BulletHitEvent event);

  /** Called when one of this robot's bullets hits another bullet. */
  void onBulletHitBullet(BulletHitBulletEvent event);

  /** Called when one of this robot's bullets reaches a wall. */
  void onBulletMissed(BulletMissedEvent event);

  /** Called when this robot dies. */
  void onDeath(DeathEvent event);

  /** Called when a bullet hits this robot. */
  void onHitByBullet(HitByBulletEvent event);

  /** Called when this robot collides with another. */
  void onHitRobot(HitRobotEvent event);

  /** Called when this robot drives into a wall. */
  void onHitWall(HitWallEvent event);

  /** Called when the radar sweeps over a robot. */
  void onScannedRobot(ScannedRobotEvent event);

  /** Called when another robot dies. */
  void onRobotDeath(RobotDeathEvent event);

  /** Called when this robot wins the round. */
  void onWin(WinEvent event);
}
