package robocode;

import java.io.PrintStream;
import robocode.exception.RobotException;
import robocode.robotinterfaces.IBasicRobot;
import robocode.robotinterfaces.peer.IAdvancedRobotPeer;
import robocode.robotinterfaces.peer.IBasicRobotPeer;
import robocode.robotinterfaces.peer.IStandardRobotPeer;
import robocode.util.Utils;

/** What all the ready-made kinds of robot share: a console and a link to the game. */
public abstract class _RobotBase implements IBasicRobot, Runnable {
  /** The robot's console. It is null while the constructor runs. */
  public PrintStream out;

  private IBasicRobotPeer peer;

  _RobotBase() {}

  @Override
  public final void setOut(PrintStream out) {
    this.out = out;
  }

  @Override
  public final void setPeer(IBasicRobotPeer peer) {
    this.peer = peer;
  }

  /** Final, so that no robot runs code on the finalizer's thread. */
  @Override
  @SuppressWarnings("removal")
  protected final void finalize() throws Throwable {}

  @Override
  public String toString() {
    if (peer == null) {
      return null;
    }
    String who = peer.getName() + " (" + (int) peer.getEnergy() + ")";
    String where = " X" + (int) peer.getX() + " Y" + (int) peer.getY();
    return who + where + " ~" + Utils.angleToApproximateDirection(peer.getBodyHeading());
  }

  final boolean hasPeer() {
    return peer != null;
  }

  final IBasicRobotPeer peer() {
    IBasicRobotPeer link = peer;
    if (link == null) {
      throw tooEarly();
    }
    return link;
  }

  final IStandardRobotPeer standardPeer() {
    return (IStandardRobotPeer) peer();
  }

  final IAdvancedRobotPeer advancedPeer() {
    return (IAdvancedRobotPeer) peer();
  }

  private static RobotException tooEarly() {
    String method = "this method";
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (!frame.getClassName().equals(_RobotBase.class.getName())) {
        method = frame.getMethodName() + "()";
        break;
      }
    }
    return new RobotException(
        "Cannot call " + method + " before run() starts, or on a robot that is not in the battle.");
  }
}
