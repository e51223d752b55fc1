package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** One of this robot's bullets has hit a robot. */
public final class BulletHitEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final String name;
  private final double energy;
  private final Bullet bullet;

  /** Makes the event. */
  public BulletHitEvent(String name, double energy, Bullet bullet) {
    this.name = name;
    this.energy = energy;
    this.bullet = bullet;
  }

  /** Returns this robot's bullet. */
  public Bullet getBullet() {
    return bullet;
  }

  /** Returns the victim's name. */
  public String getName() {
    return name;
  }

  /** Returns the energy that the victim has left. */
  public double getEnergy() {
    return energy;
  }

  /**
   * @deprecated Use {@link #getEnergy}.
   */
  @Deprecated
  public double getLife() {
    return energy;
  }

  /**
   * @deprecated Use {@link #getEnergy}.
   */
  @Deprecated
  public double getRobotLife() {
    return energy;
  }

  /**
   * @deprecated Use {@link #getName}.
   */
  @Deprecated
  public String getRobotName() {
    return name;
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onBulletHit(this);
    }
  }
}
