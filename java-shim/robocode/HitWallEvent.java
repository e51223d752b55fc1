package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** This robot has driven into a wall. */
public final class HitWallEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final double bearing;

  /** Makes the event. Angles are in radians. */
  public HitWallEvent(double bearing) {
    this.bearing = bearing;
  }

  /** Returns the degrees from this robot's heading to the wall. */
  public double getBearing() {
    return bearing * 180.0 / Math.PI;
  }

  /** Returns the radians from this robot's heading to the wall. */
  public double getBearingRadians() {
    return bearing;
  }

  /**
   * @deprecated Use {@link #getBearing}.
   */
  @Deprecated
  public double getBearingDegrees() {
    return getBearing();
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onHitWall(this);
    }
  }
}
