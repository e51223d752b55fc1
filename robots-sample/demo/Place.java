package demo;

import java.awt.geom.Point2D;
import robocode.AdvancedRobot;

/** A point that knows how large its field is, and so how far away the walls are. */
record Place(double x, double y, double fieldWidth, double fieldHeight) {
  /** A robot touches a wall when its centre is 18 from it. The rest is for safety. */
  private static final double MARGIN = 18 + 4;

  static Place of(AdvancedRobot robot) {
    return new Place(
        robot.getX(), robot.getY(), robot.getBattleFieldWidth(), robot.getBattleFieldHeight());
  }

  Place moved(double course, double distance) {
    return new Place(
        x + Math.sin(course) * distance, y + Math.cos(course) * distance, fieldWidth, fieldHeight);
  }

  double distanceTo(Place other) {
    return Point2D.distance(x, y, other.x, other.y);
  }

  double directionTo(Place other) {
    return Math.atan2(other.x - x, other.y - y);
  }

  /** The room that is left before a wall's margin. It is negative within the margin. */
  double gapTo(Wall wall) {
    return switch (wall) {
      case NORTH -> fieldHeight - MARGIN - y;
      case EAST -> fieldWidth - MARGIN - x;
      case SOUTH -> y - MARGIN;
      case WEST -> x - MARGIN;
    };
  }

  Wall nearestWall() {
    Wall side = nearestSide();
    Wall end = nearestEnd();
    return gapTo(side) < gapTo(end) ? side : end;
  }

  Wall nearestSide() {
    return x < fieldWidth / 2 ? Wall.WEST : Wall.EAST;
  }

  Wall nearestEnd() {
    return y < fieldHeight / 2 ? Wall.SOUTH : Wall.NORTH;
  }

  /** Whether this is clear of all margins. A rounding error does not put it outside. */
  boolean isInside() {
    return gapTo(nearestWall()) > -1e-6;
  }
}
