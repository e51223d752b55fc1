package jarena.host.turn;

import robocode.Rules;

/**
 * An arc that a junior robot drives, by moving a distance while its body turns by an angle.
 *
 * <p>The number of turns is estimated before the robot sets off, and the call ends after that many
 * wherever the robot then is. The estimate has two parts: the ramps, on which the robot speeds up
 * to a whole speed and brakes from it again, and the cruise between them.
 */
record Curve(double distance, double radians) {
  /** Returns the highest speed at which the body can still turn as tightly as the arc needs. */
  double speed() {
    // At speed v the body turns 10 - 0.75 v degrees in a turn, and the arc needs v times its bend.
    double bend = Math.abs(Math.toDegrees(radians)) / length();
    return Math.min(Rules.MAX_VELOCITY, 10 / (bend + 0.75));
  }

  /** Returns the body's turn rate that keeps the robot on the arc at this velocity. */
  double turnRateAt(double velocity) {
    return velocity * radians / length();
  }

  /** Returns for how many turns the robot follows the arc. */
  long duration() {
    double speed = speed();
    int peak = 0;
    while (peak + 1 < speed && rampDistance(peak + 1) < length()) {
      peak++;
    }
    boolean reachesSpeed = !(peak + 1 < speed);
    int cruise = reachesSpeed ? (int) ((length() - rampDistance(peak)) / speed + 1) : 0;
    return 1L + (peak + brakingTurns(peak) + cruise);
  }

  private double length() {
    return Math.abs(distance);
  }

  /** Returns the distance that speeding up to a whole speed and braking from it cover together. */
  private static int rampDistance(int peak) {
    int braking = brakingTurns(peak);
    return peak * (peak + 1) / 2 + braking * braking;
  }

  /** Braking takes 2 off the speed in each turn, where speeding up adds 1. */
  private static int brakingTurns(int peak) {
    return (peak - 1) / 2;
  }
}
