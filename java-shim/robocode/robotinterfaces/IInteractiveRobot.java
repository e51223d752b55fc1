package robocode.robotinterfaces;

/** A robot that listens to the keyboard and the mouse. */
public interface IInteractiveRobot extends IBasicRobot {
  /** Returns the receiver of interactive events, or null. */
  IInteractiveEvents getInteractiveEventListener();
}
