package robocode.robotinterfaces.peer;

/** A plain robot's link to the game. */
public interface IStandardRobotPeer extends IBasicRobotPeer {
  /** Halts and ends the turn. Commands saved by an earlier stop are replaced only on request. */
  void stop(boolean overwrite);

  /** Takes up the commands saved by a stop, and ends the turn. */
  void resume();

  /** Turns the radar clockwise and returns when that is done. */
  void turnRadar(double radians);

  /** Sets whether the gun holds its heading while the body turns. */
  void setAdjustGunForBodyTurn(boolean adjust);

  /** Sets whether the radar holds its heading while the gun turns. */
  void setAdjustRadarForGunTurn(boolean adjust);

  /** Sets whether the radar holds its heading while the body turns. */
  void setAdjustRadarForBodyTurn(boolean adjust);
}
