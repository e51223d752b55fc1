package robocode;

import java.awt.Color;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IJuniorRobot;
import robocode.robotinterfaces.peer.IBasicRobotPeer;
import robocode.robotinterfaces.peer.IJuniorRobotPeer;
import robocode.util.Utils;

/**
 * A robot for beginners. It reads whole numbers from fields that the game refreshes, and its {@link
 * #run} is called again whenever it returns. Angles are in degrees.
 */
public class JuniorRobot extends _RobotBase implements IJuniorRobot {
  /** The colour black. */
  public static final int black = 0x000000;

  /** The colour white. */
  public static final int white = 0xFFFFFF;

  /** The colour red. */
  public static final int red = 0xFF0000;

  /** The colour orange. */
  public static final int orange = 0xFFA500;

  /** The colour yellow. */
  public static final int yellow = 0xFFFF00;

  /** The colour green. */
  public static final int green = 0x008000;

  /** The colour blue. */
  public static final int blue = 0x0000FF;

  /** The colour purple. */
  public static final int purple = 0x800080;

  /** The colour brown. */
  public static final int brown = 0x8B4513;

  /** The colour gray. */
  public static final int gray = 0x808080;

  /** The field's width. */
  public int fieldWidth;

  /** The field's height. */
  public int fieldHeight;

  /** How many other robots are alive. */
  public int others;

  /** The robot's energy, at least 1. */
  public int energy;

  /** The distance from the left wall. */
  public int robotX;

  /** The distance from the bottom wall. */
  public int robotY;

  /** Where the body points. */
  public int heading;

  /** Where the gun points. */
  public int gunHeading;

  /** The gun's heading less the body's, reduced as if it were in radians, as classic does. */
  public int gunBearing;

  /** Whether the gun is cool enough to fire. */
  public boolean gunReady;

  /** The distance to the robot scanned on this turn, or -1. */
  public int scannedDistance = -1;

  /** The compass direction to the robot scanned on this turn, or -1. */
  public int scannedAngle = -1;

  /** The angle from the body to the robot scanned on this turn, or -1. */
  public int scannedBearing = -1;

  /** The speed of the robot scanned on this turn, or -99. */
  public int scannedVelocity = -99;

  /** The heading of the robot scanned on this turn, or -1. */
  public int scannedHeading = -1;

  /** The energy of the robot scanned on this turn, or -1. */
  public int scannedEnergy = -1;

  /** The compass direction to the bullet that hit on this turn, or -1. */
  public int hitByBulletAngle = -1;

  /** The angle from the body to the bullet that hit on this turn, or -1. */
  public int hitByBulletBearing = -1;

  /** The compass direction to the robot hit on this turn, or -1. */
  public int hitRobotAngle = -1;

  /** The angle from the body to the robot hit on this turn, or -1. */
  public int hitRobotBearing = -1;

  /** The compass direction to the wall hit on this turn, or -1. */
  public int hitWallAngle = -1;

  /** The angle from the body to the wall hit on this turn, or -1. */
  public int hitWallBearing = -1;

  private final JuniorDriver driver = new JuniorDriver(this);

  /** Makes a robot. The game calls this anew for each round. */
  @SuppressWarnings("this-escape")
  public JuniorRobot() {}

  @Override
  public final IBasicEvents getBasicEventListener() {
    return driver;
  }

  @Override
  public final Runnable getRobotRunnable() {
    return driver;
  }

  /** The robot's main program, called over and over. */
  @Override
  public void run() {}

  /** Drives forward. */
  public void ahead(int distance) {
    peer().move(distance);
  }

  /** Drives backward. */
  public void back(int distance) {
    ahead(-distance);
  }

  /** Turns the body to the right. */
  public void turnRight(int degrees) {
    peer().turnBody(Math.toRadians(degrees));
  }

  /** Turns the body to the left. */
  public void turnLeft(int degrees) {
    turnRight(-degrees);
  }

  /** Turns the body the shorter way to a compass direction. */
  public void turnTo(int angle) {
    peer().turnBody(Utils.normalRelativeAngle(Math.toRadians(angle) - peer().getBodyHeading()));
  }

  /** Turns the gun to the right. */
  public void turnGunRight(int degrees) {
    peer().turnGun(Math.toRadians(degrees));
  }

  /** Turns the gun to the left. */
  public void turnGunLeft(int degrees) {
    turnGunRight(-degrees);
  }

  /** Turns the gun the shorter way to a compass direction. */
  public void turnGunTo(int angle) {
    aimGun(Math.toRadians(angle));
  }

  /** Turns the gun the shorter way to an angle from the body. */
  public void bearGunTo(int angle) {
    aimGun(peer().getBodyHeading() + Math.toRadians(angle));
  }

  private void aimGun(double direction) {
    peer().turnGun(Utils.normalRelativeAngle(direction - peer().getGunHeading()));
  }

  /** Drives forward along an arc to the right. */
  public void turnAheadRight(int distance, int degrees) {
    ((IJuniorRobotPeer) peer()).turnAndMove(distance, Math.toRadians(degrees));
  }

  /** Drives forward along an arc to the left. */
  public void turnAheadLeft(int distance, int degrees) {
    turnAheadRight(distance, -degrees);
  }

  /** Drives backward along an arc to the right. */
  public void turnBackRight(int distance, int degrees) {
    turnAheadRight(-distance, -degrees);
  }

  /** Drives backward along an arc to the left. */
  public void turnBackLeft(int distance, int degrees) {
    turnAheadRight(-distance, degrees);
  }

  /** Lets one turn pass. */
  public void doNothing() {
    peer().execute();
  }

  /** Lets some turns pass. */
  public void doNothing(int turns) {
    for (int left = turns; left > 0; left--) {
      peer().execute();
    }
  }

  /** Fires with power 1. */
  public void fire() {
    fire(1);
  }

  /** Ends the turn. The shot follows as soon as the gun is cool and still. */
  public void fire(double power) {
    IBasicRobotPeer link = peer();
    driver.load(power);
    link.execute();
  }

  /** Sets the colours of body, gun and radar. */
  public void setColors(int body, int gun, int radar) {
    peer().setBodyColor(new Color(body));
    peer().setGunColor(new Color(gun));
    peer().setRadarColor(new Color(radar));
  }

  /** Sets the colours of body, gun, radar, bullets and scan arc. */
  public void setColors(int body, int gun, int radar, int bullet, int scan) {
    peer().setBodyColor(new Color(body));
    peer().setGunColor(new Color(gun));
    peer().setRadarColor(new Color(radar));
    peer().setBulletColor(new Color(bullet));
    peer().setScanColor(new Color(scan));
  }

  /** Called when a bullet hits this robot. */
  public void onHitByBullet() {}

  /** Called when this robot collides with another. */
  public void onHitRobot() {}

  /** Called when this robot drives into a wall. */
  public void onHitWall() {}

  /** Called when the radar sweeps over a robot. */
  public void onScannedRobot() {}
}
