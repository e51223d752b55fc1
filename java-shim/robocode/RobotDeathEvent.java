package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** Another robot has died. */
public final class RobotDeathEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final String robotName;

  /** Makes the event. */
  public RobotDeathEvent(String robotName) {
    this.robotName = robotName;
  }

  /** Returns the dead robot's name. */
  public String getName() {
    return robotName;
  }

  /**
   * @deprecated Use {@link #getName}.
   */
  @Deprecated
  public String getRobotName() {
    return robotName;
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onRobotDeath(this);
    }
  }
}
