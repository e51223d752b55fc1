package demo;

import java.awt.geom.Point2D;
import java.io.Serializable;
import robocode.AdvancedRobot;
import robocode.Rules;
import robocode.ScannedRobotEvent;
import robocode.util.Utils;

/**
 * Where an enemy was and how it moved. Robots can share classes like this one, and teammates can
 * send each other anything that is {@link Serializable}.
 */
record Sighting(String name, long time, double x, double y, double heading, double velocity)
    implements Serializable {
  private static final double HALF_ROBOT = 18;

  /** A scan is relative to the robot that made it; a sighting means the same to everyone. */
  static Sighting of(AdvancedRobot observer, ScannedRobotEvent scan) {
    // Angles run clockwise from north, so the sine gives x and the cosine gives y.
    double direction = observer.getHeadingRadians() + scan.getBearingRadians();
    return new Sighting(
        scan.getName(),
        scan.getTime(),
        observer.getX() + Math.sin(direction) * scan.getDistance(),
        observer.getY() + Math.cos(direction) * scan.getDistance(),
        scan.getHeadingRadians(),
        scan.getVelocity());
  }

  double distanceFrom(AdvancedRobot robot) {
    return Point2D.distance(robot.getX(), robot.getY(), x, y);
  }

  double directionFrom(AdvancedRobot robot) {
    return Math.atan2(x - robot.getX(), y - robot.getY());
  }

  /** Whether to go after a newly seen enemy instead: it is the same, nearer, or this is stale. */
  boolean givesWayTo(Sighting newer, AdvancedRobot robot) {
    return newer.name.equals(name)
        || newer.time - time > 16
        || newer.distanceFrom(robot) < 0.8 * distanceFrom(robot);
  }

  /** Turns the gun to where a bullet would meet the enemy, and fires if it already points there. */
  void shootFrom(AdvancedRobot robot) {
    double power = Math.min(robot.getEnergy() / 6, clamp(600 / distanceFrom(robot), 1, 3));
    double gunTurn = Utils.normalRelativeAngle(lead(robot, power) - robot.getGunHeadingRadians());
    robot.setTurnGunRightRadians(gunTurn);
    boolean onTarget = Math.abs(gunTurn) < Math.atan(2 * HALF_ROBOT / distanceFrom(robot));
    if (onTarget && power >= Rules.MIN_BULLET_POWER) {
      robot.setFire(power);
    }
  }

  /** Supposes that the enemy goes straight on until a wall stops it. */
  private double lead(AdvancedRobot robot, double power) {
    double aimX = x;
    double aimY = y;
    // The flight time depends on the aim and the aim on the flight time; a few passes settle both.
    for (int pass = 0; pass < 5; pass++) {
      double range = Point2D.distance(robot.getX(), robot.getY(), aimX, aimY);
      double travel = velocity * (robot.getTime() - time + range / Rules.getBulletSpeed(power));
      aimX = inside(x + Math.sin(heading) * travel, robot.getBattleFieldWidth());
      aimY = inside(y + Math.cos(heading) * travel, robot.getBattleFieldHeight());
    }
    return Math.atan2(aimX - robot.getX(), aimY - robot.getY());
  }

  private static double inside(double coordinate, double size) {
    return clamp(coordinate, HALF_ROBOT, size - HALF_ROBOT);
  }

  private static double clamp(double value, double lowest, double highest) {
    return Math.max(lowest, Math.min(value, highest));
  }
}
