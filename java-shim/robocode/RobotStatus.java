package robocode;

import java.io.Serializable;

/** A robot's state at the start of one turn. */
public final class RobotStatus implements Serializable {
  private static final long serialVersionUID = 1L;
  private final double energy;
  private final double x;
  private final double y;
  private final double bodyHeading;
  private final double gunHeading;
  private final double radarHeading;
  private final double velocity;
  private final double bodyTurnRemaining;
  private final double radarTurnRemaining;
  private final double gunTurnRemaining;
  private final double distanceRemaining;
  private final double gunHeat;
  private final int others;
  private final int numSentries;
  private final int roundNum;
  private final int numRounds;
  private final long time;

  RobotStatus(
      double energy,
      double x,
      double y,
      double bodyHeading,
      double gunHeading,
      double radarHeading,
      double velocity,
      double bodyTurnRemaining,
      double radarTurnRemaining,
      double gunTurnRemaining,
      double distanceRemaining,
      double gunHeat,
      int others,
      int numSentries,
      int roundNum,
      int numRounds,
      long time) {
    this.energy = energy;
    this.x = x;
    this.y = y;
    this.bodyHeading = bodyHeading;
    this.gunHeading = gunHeading;
    this.radarHeading = radarHeading;
    this.velocity = velocity;
    this.bodyTurnRemaining = bodyTurnRemaining;
    this.radarTurnRemaining = radarTurnRemaining;
    this.gunTurnRemaining = gunTurnRemaining;
    this.distanceRemaining = distanceRemaining;
    this.gunHeat = gunHeat;
    this.others = others;
    this.numSentries = numSentries;
    this.roundNum = roundNum;
    this.numRounds = numRounds;
    this.time = time;
  }

  /** Returns the current turn of the round. */
  public long getTime() {
    return time;
  }

  /** Returns the robot's energy. */
  public double getEnergy() {
    return energy;
  }

  /** Returns the distance of the robot's centre from the left wall. */
  public double getX() {
    return x;
  }

  /** Returns the distance of the robot's centre from the bottom wall. */
  public double getY() {
    return y;
  }

  /** Returns the speed in pixels a turn, negative in reverse. */
  public double getVelocity() {
    return velocity;
  }

  /** Returns the gun's heat. The gun fires only at 0. */
  public double getGunHeat() {
    return gunHeat;
  }

  /** Returns how many other robots are alive, sentries apart. */
  public int getOthers() {
    return others;
  }

  /** Returns how many sentries are alive. */
  public int getNumSentries() {
    return numSentries;
  }

  /** Returns how many rounds the battle has. */
  public int getNumRounds() {
    return numRounds;
  }

  /** Returns the current round, counted from 0. */
  public int getRoundNum() {
    return roundNum;
  }

  /** Returns the distance still to drive, negative in reverse. */
  public double getDistanceRemaining() {
    return distanceRemaining;
  }

  /** Returns where the body points, in degrees. */
  public double getHeading() {
    return Math.toDegrees(bodyHeading);
  }

  /** Returns where the body points, in radians. */
  public double getHeadingRadians() {
    return bodyHeading;
  }

  /** Returns where the gun points, in degrees. */
  public double getGunHeading() {
    return Math.toDegrees(gunHeading);
  }

  /** Returns where the gun points, in radians. */
  public double getGunHeadingRadians() {
    return gunHeading;
  }

  /** Returns where the radar points, in degrees. */
  public double getRadarHeading() {
    return Math.toDegrees(radarHeading);
  }

  /** Returns where the radar points, in radians. */
  public double getRadarHeadingRadians() {
    return radarHeading;
  }

  /** Returns what the body has still to turn, in degrees. */
  public double getTurnRemaining() {
    return Math.toDegrees(bodyTurnRemaining);
  }

  /** Returns what the body has still to turn, in radians. */
  public double getTurnRemainingRadians() {
    return bodyTurnRemaining;
  }

  /** Returns what the gun has still to turn, in degrees. */
  public double getGunTurnRemaining() {
    return Math.toDegrees(gunTurnRemaining);
  }

  /** Returns what the gun has still to turn, in radians. */
  public double getGunTurnRemainingRadians() {
    return gunTurnRemaining;
  }

  /** Returns what the radar has still to turn, in degrees. */
  public double getRadarTurnRemaining() {
    return Math.toDegrees(radarTurnRemaining);
  }

  /** Returns what the radar has still to turn, in radians. */
  public double getRadarTurnRemainingRadians() {
    return radarTurnRemaining;
  }
}
