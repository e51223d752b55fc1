package demo;

import java.awt.geom.Rectangle2D;
import robocode.AdvancedRobot;
import robocode.util.Utils;

/** A way of moving: circle the enemy, which is across its line of fire, and slide along walls. */
final class Orbit {
  private static final double WALL_MARGIN = 30;
  private static final double LOOK_AHEAD = 130;

  private final double radius;
  private int direction = 1;

  Orbit(double radius) {
    this.radius = radius;
  }

  void reverse() {
    direction = -direction;
  }

  /** Sets this turn's movement. */
  void steer(AdvancedRobot robot, Sighting enemy) {
    // A gun that leads its target cannot foresee a change of direction made by chance.
    if (Math.random() < 0.04) {
      reverse();
    }
    double inwards = enemy.distanceFrom(robot) > radius ? 0.4 : -0.4;
    double course = enemy.directionFrom(robot) - direction * (Math.PI / 2 - inwards);
    // The limit matters: in a corner there may be no clear course, and the turn must end.
    for (int tries = 0; tries < 40 && !isClear(robot, course); tries++) {
      course += direction * 0.1;
    }
    drive(robot, course);
  }

  /** Robots are as fast backwards as forwards, so none needs to turn more than a right angle. */
  static void drive(AdvancedRobot robot, double course) {
    double turn = Utils.normalRelativeAngle(course - robot.getHeadingRadians());
    boolean backwards = Math.abs(turn) > Math.PI / 2;
    robot.setTurnRightRadians(backwards ? Utils.normalRelativeAngle(turn + Math.PI) : turn);
    robot.setAhead(backwards ? -100 : 100);
  }

  private static boolean isClear(AdvancedRobot robot, double course) {
    Rectangle2D room =
        new Rectangle2D.Double(
            WALL_MARGIN,
            WALL_MARGIN,
            robot.getBattleFieldWidth() - 2 * WALL_MARGIN,
            robot.getBattleFieldHeight() - 2 * WALL_MARGIN);
    return room.contains(
        robot.getX() + Math.sin(course) * LOOK_AHEAD, robot.getY() + Math.cos(course) * LOOK_AHEAD);
  }
}
