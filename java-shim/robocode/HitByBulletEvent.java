package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** A bullet has hit this robot. */
public final class HitByBulletEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final double bearing;
  private final Bullet bullet;

  /** Makes the event. Angles are in radians. */
  public HitByBulletEvent(double bearing, Bullet bullet) {
    this.bearing = bearing;
    this.bullet = bullet;
  }

  /** Returns the degrees from this robot's heading to where the bullet came from. */
  public double getBearing() {
    return bearing * 180.0 / Math.PI;
  }

  /** Returns the radians from this robot's heading to where the bullet came from. */
  public double getBearingRadians() {
    return bearing;
  }

  /** Returns the bullet. */
  public Bullet getBullet() {
    return bullet;
  }

  /** Returns the bullet's heading in degrees. */
  public double getHeading() {
    return bullet.getHeading();
  }

  /** Returns the bullet's heading in radians. */
  public double getHeadingRadians() {
    return bullet.getHeadingRadians();
  }

  /** Returns the name of the robot that fired. */
  public String getName() {
    return bullet.getName();
  }

  /** Returns the bullet's power. */
  public double getPower() {
    return bullet.getPower();
  }

  /** Returns the bullet's speed. */
  public double getVelocity() {
    return bullet.getVelocity();
  }

  /**
   * @deprecated Use {@link #getHeading}.
   */
  @Deprecated
  public double getHeadingDegrees() {
    return getHeading();
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onHitByBullet(this);
    }
  }
}
