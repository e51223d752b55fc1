package robocode;

/** Old names of advanced calls, kept so that old robots link. */
public class _AdvancedRobot extends Robot {
  _AdvancedRobot() {}

  /**
   * @deprecated Use {@link Robot#getHeading}.
   */
  @Deprecated
  public double getHeadingDegrees() {
    return getHeading();
  }

  /**
   * @deprecated Use {@link Robot#getGunHeading}.
   */
  @Deprecated
  public double getGunHeadingDegrees() {
    return getGunHeading();
  }

  /**
   * @deprecated Use {@link Robot#getRadarHeading}.
   */
  @Deprecated
  public double getRadarHeadingDegrees() {
    return getRadarHeading();
  }

  /**
   * @deprecated Use {@link Robot#turnLeft}.
   */
  @Deprecated
  public void turnLeftDegrees(double degrees) {
    turnLeft(degrees);
  }

  /**
   * @deprecated Use {@link Robot#turnRight}.
   */
  @Deprecated
  public void turnRightDegrees(double degrees) {
    turnRight(degrees);
  }

  /**
   * @deprecated Use {@link Robot#turnGunLeft}.
   */
  @Deprecated
  public void turnGunLeftDegrees(double degrees) {
    turnGunLeft(degrees);
  }

  /**
   * @deprecated Use {@link Robot#turnGunRight}.
   */
  @Deprecated
  public void turnGunRightDegrees(double degrees) {
    turnGunRight(degrees);
  }

  /**
   * @deprecated Use {@link Robot#turnRadarLeft}.
   */
  @Deprecated
  public void turnRadarLeftDegrees(double degrees) {
    turnRadarLeft(degrees);
  }

  /**
   * @deprecated Use {@link Robot#turnRadarRight}.
   */
  @Deprecated
  public void turnRadarRightDegrees(double degrees) {
    turnRadarRight(degrees);
  }

  /**
   * @deprecated Use {@link AdvancedRobot#setTurnLeft}.
   */
  @Deprecated
  public void setTurnLeftDegrees(double degrees) {
    advancedPeer().setTurnBody(-Math.toRadians(degrees));
  }

  /**
   * @deprecated Use {@link AdvancedRobot#setTurnRight}.
   */
  @Deprecated
  public void setTurnRightDegrees(double degrees) {
    advancedPeer().setTurnBody(Math.toRadians(degrees));
  }

  /**
   * @deprecated Use {@link AdvancedRobot#setTurnGunLeft}.
   */
  @Deprecated
  public void setTurnGunLeftDegrees(double degrees) {
    advancedPeer().setTurnGun(-Math.toRadians(degrees));
  }

  /**
   * @deprecated Use {@link AdvancedRobot#setTurnGunRight}.
   */
  @Deprecated
  public void setTurnGunRightDegrees(double degrees) {
    advancedPeer().setTurnGun(Math.toRadians(degrees));
  }

  /**
   * @deprecated Use {@link AdvancedRobot#setTurnRadarLeft}.
   */
  @Deprecated
  public void setTurnRadarLeftDegrees(double degrees) {
    advancedPeer().setTurnRadar(-Math.toRadians(degrees));
  }

  /**
   * @deprecated Use {@link AdvancedRobot#setTurnRadarRight}.
   */
  @Deprecated
  public void setTurnRadarRightDegrees(double degrees) {
    advancedPeer().setTurnRadar(Math.toRadians(degrees));
  }

  /**
   * @deprecated Use {@link AdvancedRobot#execute}.
   */
  @Deprecated
  public void endTurn() {
    peer().execute();
  }

  /**
   * @deprecated Always 0.
   */
  @Deprecated
  public int getWaitCount() {
    if (hasPeer()) {
      peer().getCall();
    }
    return 0;
  }

  /**
   * @deprecated Always 0.
   */
  @Deprecated
  public int getMaxWaitCount() {
    if (hasPeer()) {
      peer().getCall();
    }
    return 0;
  }
}
