package demo;

import robocode.AdvancedRobot;
import robocode.Rules;
import robocode.util.Utils;

/** A robot's place, heading and velocity in one turn, whether seen or foreseen. */
record Motion(Place place, double heading, double velocity) {
  static Motion of(AdvancedRobot robot) {
    return new Motion(Place.of(robot), robot.getHeadingRadians(), robot.getVelocity());
  }

  /** The part of the velocity that goes clockwise round an observer. */
  double velocityRound(Place observer) {
    return velocity * Math.sin(heading - observer.directionTo(place));
  }

  /** Foresees one turn of {@link Orbit#drive}. It is a little off in a turn that reverses. */
  Motion next(double course, double speedLimit) {
    int gear = Math.cos(course - heading) < 0 ? -1 : 1;
    double turn = Utils.normalRelativeAngle(course - heading + (gear < 0 ? Math.PI : 0));
    double mostTurn = Rules.getTurnRateRadians(velocity);
    double newHeading = heading + Math.clamp(turn, -mostTurn, mostTurn);

    double change = gear * speedLimit - velocity;
    double mostChange = change * velocity < 0 ? Rules.DECELERATION : Rules.ACCELERATION;
    double newVelocity = velocity + Math.clamp(change, -mostChange, mostChange);
    return new Motion(place.moved(newHeading, newVelocity), newHeading, newVelocity);
  }
}
