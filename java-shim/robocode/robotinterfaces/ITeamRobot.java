package robocode.robotinterfaces;

/** A robot that exchanges messages with teammates. */
public interface ITeamRobot extends IAdvancedRobot {
  /** Returns the receiver of team events, or null. */
  ITeamEvents getTeamEventListener();
}
