package robocode.robotinterfaces;

import robocode.BattleEndedEvent;

/** Adds a handler for the end of the battle. */
public interface IBasicEvents2 extends IBasicEvents {
  /** Called when the battle is over. */
  void onBattleEnded(BattleEndedEvent event);
}
