package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** A turn has begun. */
public final class StatusEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final RobotStatus status;

  /** Makes the event. */
  public StatusEvent(RobotStatus status) {
    this.status = status;
  }

  /** Returns the robot's state at the start of the turn. */
  public RobotStatus getStatus() {
    return status;
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onStatus(this);
    }
  }
}
