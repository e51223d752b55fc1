package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** This robot has died. */
public final class DeathEvent extends Event {
  private static final long serialVersionUID = 1L;

  /** Makes the event. */
  public DeathEvent() {}

  @Override
  public int getPriority() {
    return -1;
  }

  @Override
  boolean isCritical() {
    return true;
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onDeath(this);
    }
  }
}
