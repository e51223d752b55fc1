package demo;

import robocode.Rules;
import robocode.util.Utils;

/**
 * The growing circle on which a bullet must be, whichever way it was fired.
 *
 * <p>A guess factor names a point on it: 0 is straight at the target, 1 is as far as the target can
 * get by going on at full speed, and -1 is as far as it can get the other way.
 *
 * @param headOn the direction of the target when the gun was aimed
 * @param direction 1 if the target was then going clockwise round the gun, otherwise -1
 * @param situation what else the gun could know, as numbers of about 0 to 1
 */
record Wave(
    Place origin, long firedAt, double speed, double headOn, int direction, double[] situation) {

  /** Takes the target's motion when the gun was aimed, and one turn earlier. */
  static Wave of(Place origin, long firedAt, double power, Motion target, Motion earlier) {
    Place place = target.place();
    double sideways = target.velocityRound(origin);
    int direction = sideways < 0 ? -1 : 1;
    double headOn = origin.directionTo(place);
    Place ahead = place.moved(headOn + direction * Math.PI / 2, 200);
    double[] situation = {
      Math.abs(sideways) / Rules.MAX_VELOCITY,
      Math.signum(Math.abs(target.velocity()) - Math.abs(earlier.velocity())) / 3,
      origin.distanceTo(place) / 600,
      Math.min(ahead.gapTo(ahead.nearestWall()), 0) / 200,
    };
    return new Wave(origin, firedAt, Rules.getBulletSpeed(power), headOn, direction, situation);
  }

  /** How many turns the wave still needs to reach a place. It is negative once it has passed. */
  double turnsTo(Place place, long time) {
    return origin.distanceTo(place) / speed - (time - firedAt);
  }

  double factorOf(Place place) {
    return Utils.normalRelativeAngle(origin.directionTo(place) - headOn) / escapeAngle();
  }

  double directionOf(double factor) {
    return headOn + factor * escapeAngle();
  }

  /** Half a robot's width at that place, in guess factors. */
  double halfWidthAt(Place place) {
    return Math.atan2(18, origin.distanceTo(place)) / Math.abs(escapeAngle());
  }

  private double escapeAngle() {
    return direction * Math.asin(Rules.MAX_VELOCITY / speed);
  }
}
