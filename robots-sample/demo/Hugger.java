package demo;

import robocode.Rules;
import robocode.util.Utils;

/**
 * Wall smoothing that hugs the wall: turn as late as the turning circle allows.
 *
 * <p>A fixed stick is as long as the worst case needs, which is driving straight at a wall. This
 * one shrinks as the course gets closer to parallel, because less of the turn is left to do.
 */
public class Hugger extends Circler {
  /** Of the tightest circle at full speed, plus one move, as a robot steers only once a turn. */
  private static final double RADIUS =
      Rules.MAX_VELOCITY / Rules.getTurnRateRadians(Rules.MAX_VELOCITY) + Rules.MAX_VELOCITY;

  @Override
  double smooth(Place here, double course, int direction) {
    // The second pass is for corners, where turning from one wall leads towards the other.
    for (int pass = 0; pass < 2; pass++) {
      course = hug(here, here.nearestSide(), course, direction);
      course = hug(here, here.nearestEnd(), course, direction);
    }
    return course;
  }

  private static double hug(Place here, Wall wall, double course, int direction) {
    double toParallel = Math.PI / 2 - Math.abs(Utils.normalRelativeAngle(course - wall.headOn()));
    // A circle that touches both the course and the wall does so this far from where they cross.
    double stick = RADIUS * Math.tan(toParallel / 2);
    if (toParallel <= 0 || here.moved(course, stick).gapTo(wall) >= 0) {
      return course;
    }
    // Turning through an angle until parallel uses up RADIUS * (1 - cos(angle)) of the gap.
    double steepest = Math.acos(1 - Math.max(here.gapTo(wall), 0) / RADIUS);
    return wall.headOn() + direction * (Math.PI / 2 - steepest);
  }
}
