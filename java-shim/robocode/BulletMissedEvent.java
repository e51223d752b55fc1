package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** One of this robot's bullets has reached a wall. */
public final class BulletMissedEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final Bullet bullet;

  /** Makes the event. */
  public BulletMissedEvent(Bullet bullet) {
    this.bullet = bullet;
  }

  /** Returns this robot's bullet. */
  public Bullet getBullet() {
    return bullet;
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onBulletMissed(this);
    }
  }
}
