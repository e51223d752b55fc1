package robocode.robotinterfaces;

import robocode.MessageEvent;

/** The extra handler of a team robot. */
public interface ITeamEvents {
  /** Called when a teammate's message arrives. */
  void onMessageReceived(MessageEvent event);
}
