package robocode;

import java.io.IOException;
import java.io.Serializable;
import java.util.Vector;
import robocode.robotinterfaces.ITeamEvents;
import robocode.robotinterfaces.ITeamRobot;
import robocode.robotinterfaces.peer.ITeamRobotPeer;

/** An advanced robot that exchanges messages with its teammates. */
public class TeamRobot extends AdvancedRobot implements ITeamRobot, ITeamEvents {
  /** Makes a robot. The game calls this anew for each round. */
  public TeamRobot() {}

  @Override
  public final ITeamEvents getTeamEventListener() {
    return this;
  }

  /** Returns the names of the other members, or null without a team. */
  public String[] getTeammates() {
    return ((ITeamRobotPeer) peer()).getTeammates();
  }

  /** Tells whether the named robot is in this robot's team. */
  public boolean isTeammate(String name) {
    return ((ITeamRobotPeer) peer()).isTeammate(name);
  }

  /** Sends a message to all the other members. */
  public void broadcastMessage(Serializable message) throws IOException {
    ((ITeamRobotPeer) peer()).broadcastMessage(message);
  }

  /** Sends a message to each member whose name starts with the given one. */
  public void sendMessage(String name, Serializable message) throws IOException {
    ((ITeamRobotPeer) peer()).sendMessage(name, message);
  }

  /** Lists the messages still in the queue. */
  public Vector<MessageEvent> getMessageEvents() {
    return new Vector<>(((ITeamRobotPeer) peer()).getMessageEvents());
  }

  @Override
  public void onMessageReceived(MessageEvent event) {}
}
