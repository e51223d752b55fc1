package robocode.robotinterfaces;

import robocode.RoundEndedEvent;

/** Adds a handler for the end of a round. */
public interface IBasicEvents3 extends IBasicEvents2 {
  /** Called when the round is decided. */
  void onRoundEnded(RoundEndedEvent event);
}
