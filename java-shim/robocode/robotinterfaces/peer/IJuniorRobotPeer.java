package robocode.robotinterfaces.peer;

/** A junior robot's link to the game. */
public interface IJuniorRobotPeer extends IBasicRobotPeer {
  /** Drives along an arc and returns when that is done. */
  void turnAndMove(double distance, double radians);
}
