package robocode.robotinterfaces;

/** A robot that draws on the field. */
public interface IPaintRobot extends IBasicRobot {
  /** Returns the receiver of paint events, or null. */
  IPaintEvents getPaintEventListener();
}
