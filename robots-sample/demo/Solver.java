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

    double firstArc = halfArc(here, first);
    double secondArc = halfArc(here, second);
    boolean firstBlocks = offset(course, first) < firstArc;
    boolean secondBlocks = offset(course, second) < secondArc;
    // The arcs' centres are a right angle apart. Deep in the corner, the two merge into one.
    boolean merged = firstArc + secondArc > Math.PI / 2;

    if (secondBlocks || (firstBlocks && merged)) {
      return second.headOn() + direction * secondArc;
    }
    return firstBlocks ? first.headOn() + direction * firstArc : course;
  }

  /** Half of the arc that a wall blocks, which is nothing if the wall is out of reach. */
  private static double halfArc(Place here, Wall wall) {
    return Math.acos(Math.min(here.gapTo(wall) / STICK, 1));
  }

  private static double offset(double course, Wall wall) {
    return Math.abs(Utils.normalRelativeAngle(course - wall.headOn()));
  }
}
