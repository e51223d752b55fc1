package robocode.robotinterfaces;

import robocode.CustomEvent;
import robocode.SkippedTurnEvent;

/** The extra handlers of an advanced robot. */
public interface IAdvancedEvents {
  /** Called when the robot has missed a turn. */
  void onSkippedTurn(SkippedTurnEvent event);

  /** Called when a registered condition holds. */
  void onCustomEvent(CustomEvent event);
}
