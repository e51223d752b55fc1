package robocode;

/** The game's constants and formulas. Distances are in pixels and time is in turns. */
public final class Rules {
  /** The most speed gained in a turn. */
  public static final double ACCELERATION = 1;

  /** The most speed lost in a turn of braking. */
  public static final double DECELERATION = 2;

  /** The top speed. */
  public static final double MAX_VELOCITY = 8;

  /** How far the radar sees. */
  public static final double RADAR_SCAN_RADIUS = 1200;

  /** The power of the weakest shot. */
  public static final double MIN_BULLET_POWER = 0.1;

  /** The power of the strongest shot. */
  public static final double MAX_BULLET_POWER = 3;

  /** The energy that each robot loses in a collision. */
  public static final double ROBOT_HIT_DAMAGE = 0.6;

  /** The points for a ram. */
  public static final double ROBOT_HIT_BONUS = 2 * ROBOT_HIT_DAMAGE;

  /** The most degrees that a body at rest turns in a turn. */
  public static final double MAX_TURN_RATE = 10;

  /** The most radians that a body at rest turns in a turn. */
  public static final double MAX_TURN_RATE_RADIANS = Math.toRadians(MAX_TURN_RATE);

  /** The most degrees that the gun turns in a turn. */
  public static final double GUN_TURN_RATE = 20;

  /** The most radians that the gun turns in a turn. */
  public static final double GUN_TURN_RATE_RADIANS = Math.toRadians(GUN_TURN_RATE);

  /** The most degrees that the radar turns in a turn. */
  public static final double RADAR_TURN_RATE = 45;

  /** The most radians that the radar turns in a turn. */
  public static final double RADAR_TURN_RATE_RADIANS = Math.toRadians(RADAR_TURN_RATE);

  private Rules() {}

  /** Returns the most degrees that the body turns in a turn at this speed. */
  public static double getTurnRate(double velocity) {
    return MAX_TURN_RATE - 0.75 * Math.abs(velocity);
  }

  /** Returns the most radians that the body turns in a turn at this speed. */
  public static double getTurnRateRadians(double velocity) {
    return Math.toRadians(getTurnRate(velocity));
  }

  /** Returns the energy that an advanced robot loses to a wall at this speed. */
  public static double getWallHitDamage(double velocity) {
    return Math.max(Math.abs(velocity) / 2 - 1, 0);
  }

  /** Returns the energy that a bullet takes from its victim. */
  public static double getBulletDamage(double power) {
    return power > 1 ? 4 * power + 2 * (power - 1) : 4 * power;
  }

  /** Returns the energy that a hit gives back to the robot that fired. */
  public static double getBulletHitBonus(double power) {
    return 3 * power;
  }

  /** Returns a bullet's speed, with its power brought into the legal range. */
  public static double getBulletSpeed(double power) {
    return 20 - 3 * Math.min(Math.max(power, MIN_BULLET_POWER), MAX_BULLET_POWER);
  }

  /** Returns the heat that a shot adds to the gun. */
  public static double getGunHeat(double power) {
    return 1 + power / 5;
  }
}
