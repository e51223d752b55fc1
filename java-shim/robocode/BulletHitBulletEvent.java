package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** One of this robot's bullets has hit another bullet. */
public final class BulletHitBulletEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final Bullet bullet;
  private final Bullet hitBullet;

  /** Makes the event. */
  public BulletHitBulletEvent(Bullet bullet, Bullet hitBullet) {
    this.bullet = bullet;
    this.hitBullet = hitBullet;
  }

  /** Returns this robot's bullet. */
  public Bullet getBullet() {
    return bullet;
  }

  /** Returns the bullet that it hit. */
  public Bullet getHitBullet() {
    return hitBullet;
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onBulletHitBullet(this);
    }
  }
}
