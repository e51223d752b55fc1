package robocode.robotinterfaces;

/** A robot with non-blocking calls, custom events and data files. */
public interface IAdvancedRobot extends IBasicRobot {
  /** Returns the receiver of advanced events, or null. */
  IAdvancedEvents getAdvancedEventListener();
}
