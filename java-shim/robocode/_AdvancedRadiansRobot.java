package robocode;

/** The calls of an advanced robot that work in radians. */
public class _AdvancedRadiansRobot extends _AdvancedRobot {
  _AdvancedRadiansRobot() {}

  /** Returns where the body points. */
  public double getHeadingRadians() {
    return peer().getBodyHeading();
  }

  /** Returns where the gun points. */
  public double getGunHeadingRadians() {
    return peer().getGunHeading();
  }

  /** Returns where the radar points. */
  public double getRadarHeadingRadians() {
    return peer().getRadarHeading();
  }

  /** Returns the angle that the body has still to turn, positive to the right. */
  public double getTurnRemainingRadians() {
    return peer().getBodyTurnRemaining();
  }

  /** Returns the angle that the gun has still to turn, positive to the right. */
  public double getGunTurnRemainingRadians() {
    return peer().getGunTurnRemaining();
  }

  /** Returns the angle that the radar has still to turn, positive to the right. */
  public double getRadarTurnRemainingRadians() {
    return peer().getRadarTurnRemaining();
  }

  /** Turns the body to the left and returns when that is done. */
  public void turnLeftRadians(double radians) {
    peer().turnBody(-radians);
  }

  /** Turns the body to the right and returns when that is done. */
  public void turnRightRadians(double radians) {
    peer().turnBody(radians);
  }

  /** Turns the gun to the left and returns when that is done. */
  public void turnGunLeftRadians(double radians) {
    peer().turnGun(-radians);
  }

  /** Turns the gun to the right and returns when that is done. */
  public void turnGunRightRadians(double radians) {
    peer().turnGun(radians);
  }

  /** Turns the radar to the left and returns when that is done. */
  public void turnRadarLeftRadians(double radians) {
    standardPeer().turnRadar(-radians);
  }

  /** Turns the radar to the right and returns when that is done. */
  public void turnRadarRightRadians(double radians) {
    standardPeer().turnRadar(radians);
  }

  /** Orders a turn of the body to the left. */
  public void setTurnLeftRadians(double radians) {
    advancedPeer().setTurnBody(-radians);
  }

  /** Orders a turn of the body to the right. */
  public void setTurnRightRadians(double radians) {
    advancedPeer().setTurnBody(radians);
  }

  /** Orders a turn of the gun to the left. */
  public void setTurnGunLeftRadians(double radians) {
    advancedPeer().setTurnGun(-radians);
  }

  /** Orders a turn of the gun to the right. */
  public void setTurnGunRightRadians(double radians) {
    advancedPeer().setTurnGun(radians);
  }

  /** Orders a turn of the radar to the left. */
  public void setTurnRadarLeftRadians(double radians) {
    advancedPeer().setTurnRadar(-radians);
  }

  /** Orders a turn of the radar to the right. */
  public void setTurnRadarRightRadians(double radians) {
    advancedPeer().setTurnRadar(radians);
  }
}
