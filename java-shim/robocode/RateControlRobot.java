package robocode;

/** A robot steered by rates, which {@link #execute} turns into commands on every turn. */
public class RateControlRobot extends TeamRobot {
  private double velocityRate;
  private double turnRate;
  private double gunRotationRate;
  private double radarRotationRate;

  /** Makes a robot with every rate at 0. */
  public RateControlRobot() {}

  /** Sets the speed to aim for, in pixels a turn, negative in reverse. */
  public void setVelocityRate(double velocityRate) {
    this.velocityRate = velocityRate;
  }

  /** Returns the speed aimed for. */
  public double getVelocityRate() {
    return velocityRate;
  }

  /** Sets the body's clockwise rate in degrees a turn. */
  public void setTurnRate(double degrees) {
    turnRate = Math.toRadians(degrees);
  }

  /** Returns the body's clockwise rate in degrees a turn. */
  public double getTurnRate() {
    return Math.toDegrees(turnRate);
  }

  /** Sets the body's clockwise rate in radians a turn. */
  public void setTurnRateRadians(double radians) {
    turnRate = radians;
  }

  /** Returns the body's clockwise rate in radians a turn. */
  public double getTurnRateRadians() {
    return turnRate;
  }

  /** Sets the gun's clockwise rate in degrees a turn. */
  public void setGunRotationRate(double degrees) {
    gunRotationRate = Math.toRadians(degrees);
  }

  /** Returns the gun's clockwise rate in degrees a turn. */
  public double getGunRotationRate() {
    return Math.toDegrees(gunRotationRate);
  }

  /** Sets the gun's clockwise rate in radians a turn. */
  public void setGunRotationRateRadians(double radians) {
    gunRotationRate = radians;
  }

  /** Returns the gun's clockwise rate in radians a turn. */
  public double getGunRotationRateRadians() {
    return gunRotationRate;
  }

  /** Sets the radar's clockwise rate in degrees a turn. */
  public void setRadarRotationRate(double degrees) {
    radarRotationRate = Math.toRadians(degrees);
  }

  /** Returns the radar's clockwise rate in degrees a turn. */
  public double getRadarRotationRate() {
    return Math.toDegrees(radarRotationRate);
  }

  /** Sets the radar's clockwise rate in radians a turn. */
  public void setRadarRotationRateRadians(double radians) {
    radarRotationRate = radians;
  }

  /** Returns the radar's clockwise rate in radians a turn. */
  public double getRadarRotationRateRadians() {
    return radarRotationRate;
  }

  /** Gives the commands that follow from the rates, and ends the turn. */
  @Override
  public void execute() {
    setMaxVelocity(velocityRate);
    if (velocityRate < 0) {
      setBack(Double.POSITIVE_INFINITY);
    } else {
      setAhead(velocityRate > 0 ? Double.POSITIVE_INFINITY : 0);
    }
    setTurnGunRightRadians(gunRotationRate);
    setTurnRadarRightRadians(radarRotationRate);
    setTurnRightRadians(turnRate);
    super.execute();
  }
}
