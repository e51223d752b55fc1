package demo;

import robocode.AdvancedRobot;
import robocode.HitWallEvent;
import robocode.Rules;
import robocode.ScannedRobotEvent;
import robocode.util.Utils;

/**
 * All that {@link Stepper}, {@link Pivoter}, {@link Solver} and {@link Hugger} have in common. They
 * circle their enemy, and differ only in wall smoothing: how they bend that circle to stay off the
 * walls.
 *
 * <p>Think of a stick held out along the course. While its tip is inside the field, there is still
 * room to turn.
 */
abstract class Circler extends AdvancedRobot {
  /**
   * Longer than the radius of a turn at full speed, which is 115. It is also less than half of the
   * smallest field, so it never reaches two opposite walls.
   */
  static final double STICK = 140;

  private static final double ORBIT_RADIUS = 400;

  private int direction = 1;
  private Sighting target;

  /**
   * Returns the course to drive instead of the one wanted.
   *
   * @param direction 1 when circling clockwise, otherwise -1. Turning the course the same way bends
   *     it towards the enemy, so the robot goes on round it.
   */
  abstract double smooth(Place here, double course, int direction);

  @Override
  public void run() {
    setAdjustGunForRobotTurn(true);
    setAdjustRadarForGunTurn(true);
    while (true) {
      setTurnRadarRight(360);
      if (target != null) {
        circle();
        target.shootFrom(this);
      }
      if (target != null && target.time() == getTime() && getOthers() == 1) {
        lockRadar(this, target.directionFrom(this));
      }
      execute();
    }
  }

  private void circle() {
    if (Math.random() < 0.015) {
      direction = -direction;
    }
    double inwards = Math.clamp(target.distanceFrom(this) / ORBIT_RADIUS - 1, -0.4, 0.4);
    double wanted = target.directionFrom(this) - direction * (Math.PI / 2 - inwards);
    double course = smooth(Place.of(this), wanted, direction);
    setMaxVelocity(speedLimit(course - getHeadingRadians()));
    Orbit.drive(this, course);
  }

  /** Smoothing clears only the course, so a robot that is well off it brakes while it turns. */
  static double speedLimit(double turn) {
    return Math.abs(Math.sin(turn)) > 0.2 ? 0 : Rules.MAX_VELOCITY;
  }

  /** Turns the radar past the enemy, so that the next scan finds it again. */
  static void lockRadar(AdvancedRobot robot, double toEnemy) {
    robot.setTurnRadarRightRadians(
        2 * Utils.normalRelativeAngle(toEnemy - robot.getRadarHeadingRadians()));
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent scan) {
    if (scan.isSentryRobot()) {
      return;
    }
    Sighting seen = Sighting.of(this, scan);
    if (target == null || target.givesWayTo(seen, this)) {
      target = seen;
    }
  }

  @Override
  public void onHitWall(HitWallEvent hit) {
    out.println("Hit a wall in turn " + getTime());
  }
}
