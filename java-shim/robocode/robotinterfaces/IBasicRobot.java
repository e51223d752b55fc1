package robocode.robotinterfaces;

import java.io.PrintStream;
import robocode.robotinterfaces.peer.IBasicRobotPeer;

/** What the game needs from any robot. */
public interface IBasicRobot {
  /** Returns the robot's main program, or null. */
  Runnable getRobotRunnable();

  /** Returns the receiver of basic events, or null. */
  IBasicEvents getBasicEventListener();

  /** Gives the robot its link to the game, before it runs. */
  void setPeer(IBasicRobotPeer peer);

  /** Gives the robot its console, before it runs. */
  void setOut(PrintStream out);
}
