package demo;

import robocode.util.Utils;

/**
 * Wall smoothing in closed form, with no loop and no trial.
 *
 * <p>Only the two walls of the nearest corner can be within the stick's reach. Each blocks an arc
 * of courses, centred on the course straight at it. The answer is the far end of the blocked arc.
 */
public class Solver extends Circler {
  @Override
  double smooth(Place here, double course, int direction) {
    return solve(here, course, direction);
  }

  static double solve(Place here, double course, int direction) {
    // Name the walls in the order in which the turning stick meets them.
    Wall side = here.nearestSide();
    Wall end = here.nearestEnd();
    boolean sideIsFirst = direction * Math.sin(end.headOn() - side.headOn()) > 0;
    Wall first = sideIsFirst ? side : end;
    Wall second = sideIsFirst ? end : side;

    // In that order, leaving the second arc cannot lead back into the first.
    return pastArc(here, second, pastArc(here, first, course, direction), direction);
  }

  private static double pastArc(Place here, Wall wall, double course, int direction) {
    // A wall that is out of reach blocks an arc of no width.
    double halfArc = Math.acos(Math.min(here.gapTo(wall) / STICK, 1));
    double offset = Math.abs(Utils.normalRelativeAngle(course - wall.headOn()));
    return offset < halfArc ? wall.headOn() + direction * halfArc : course;
  }
}
