package robocode.robotinterfaces.peer;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import robocode.MessageEvent;

/** A team robot's link to the game. */
public interface ITeamRobotPeer extends IAdvancedRobotPeer {
  /** Returns the names of the other members, or null without a team. */
  String[] getTeammates();

  /** Tells whether the named robot is in this robot's team. */
  boolean isTeammate(String name);

  /** Sends a message to all the other members. */
  void broadcastMessage(Serializable message) throws IOException;

  /** Sends a message to each member whose name starts with the given one. */
  void sendMessage(String name, Serializable message) throws IOException;

  /** Lists the messages still in the queue. */
  List<MessageEvent> getMessageEvents();
}
