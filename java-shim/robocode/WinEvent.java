package robocode;

import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicRobot;

/** This robot has won the round. */
public final class WinEvent extends Event {
  private static final long serialVersionUID = 1L;

  /** Makes the event. */
  public WinEvent() {}

  @Override
  public int getPriority() {
    return 100;
  }

  @Override
  boolean isCritical() {
    return true;
  }

  @Override
  void dispatch(IBasicRobot robot, Graphics2D graphics) {
    IBasicEvents listener = robot.getBasicEventListener();
    if (listener != null) {
      listener.onWin(this);
    }
  }
}
