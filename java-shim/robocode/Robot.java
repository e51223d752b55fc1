package robocode;

import java.awt.Color;
import java.awt.Graphics2D;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.IBasicEvents3;
import robocode.robotinterfaces.IInteractiveEvents;
import robocode.robotinterfaces.IInteractiveRobot;
import robocode.robotinterfaces.IPaintEvents;
import robocode.robotinterfaces.IPaintRobot;

/**
 * A robot that does one thing at a time: each action returns when it is done. Angles are in
 * degrees, clockwise from north, and the origin is the bottom left corner.
 */
public class Robot extends _Robot
    implements IInteractiveRobot, IPaintRobot, IBasicEvents3, IInteractiveEvents, IPaintEvents {
  private static final int SIZE = 36;

  /** Makes a robot. The game calls this anew for each round. */
  public Robot() {}

  /** The robot's main program for one round. */
  @Override
  public void run() {}

  @Override
  public final Runnable getRobotRunnable() {
    return this;
  }

  @Override
  public final IBasicEvents getBasicEventListener() {
    return this;
  }

  @Override
  public final IInteractiveEvents getInteractiveEventListener() {
    return this;
  }

  @Override
  public final IPaintEvents getPaintEventListener() {
    return this;
  }

  /** Returns the robot's name. */
  public String getName() {
    return peer().getName();
  }

  /** Returns the current turn of the round. */
  public long getTime() {
    return peer().getTime();
  }

  /** Returns the robot's energy. */
  public double getEnergy() {
    return peer().getEnergy();
  }

  /** Returns the distance of the robot's centre from the left wall. */
  public double getX() {
    return peer().getX();
  }

  /** Returns the distance of the robot's centre from the bottom wall. */
  public double getY() {
    return peer().getY();
  }

  /** Returns the speed in pixels a turn, negative in reverse. */
  public double getVelocity() {
    return peer().getVelocity();
  }

  /** Returns the gun's heat. The gun fires only at 0. */
  public double getGunHeat() {
    return peer().getGunHeat();
  }

  /** Returns the field's width in pixels. */
  public double getBattleFieldWidth() {
    return peer().getBattleFieldWidth();
  }

  /** Returns the field's height in pixels. */
  public double getBattleFieldHeight() {
    return peer().getBattleFieldHeight();
  }

  /** Returns how many other robots are alive, sentries apart. */
  public int getOthers() {
    return peer().getOthers();
  }

  /** Returns how many sentries are alive. */
  public int getNumSentries() {
    return peer().getNumSentries();
  }

  /** Returns how many rounds the battle has. */
  public int getNumRounds() {
    return peer().getNumRounds();
  }

  /** Returns the current round, counted from 0. */
  public int getRoundNum() {
    return peer().getRoundNum();
  }

  /** Returns how far from the walls a sentry can do damage. */
  public int getSentryBorderSize() {
    return peer().getSentryBorderSize();
  }

  /** Returns the heat that the gun loses each turn. */
  public double getGunCoolingRate() {
    return peer().getGunCoolingRate();
  }

  /** Returns the surface that the robot may draw on. */
  public Graphics2D getGraphics() {
    return peer().getGraphics();
  }

  /** Returns where the body points, from 0 up to 360. */
  public double getHeading() {
    double degrees = 180.0 * peer().getBodyHeading() / Math.PI;
    while (degrees < 0) {
      degrees += 360;
    }
    while (degrees >= 360) {
      degrees -= 360;
    }
    return degrees;
  }

  /** Returns where the gun points. */
  public double getGunHeading() {
    return peer().getGunHeading() * 180.0 / Math.PI;
  }

  /** Returns where the radar points. */
  public double getRadarHeading() {
    return peer().getRadarHeading() * 180.0 / Math.PI;
  }

  /** Returns the robot's width in pixels. Like any getter, it fails before the robot runs. */
  public double getWidth() {
    peer();
    return SIZE;
  }

  /** Returns the robot's height in pixels. Like any getter, it fails before the robot runs. */
  public double getHeight() {
    peer();
    return SIZE;
  }

  /** Drives forward and returns when that is done. */
  public void ahead(double distance) {
    peer().move(distance);
  }

  /** Drives backward and returns when that is done. */
  public void back(double distance) {
    peer().move(-distance);
  }

  /** Turns the body to the left and returns when that is done. */
  public void turnLeft(double degrees) {
    peer().turnBody(-Math.toRadians(degrees));
  }

  /** Turns the body to the right and returns when that is done. */
  public void turnRight(double degrees) {
    peer().turnBody(Math.toRadians(degrees));
  }

  /** Turns the gun to the left and returns when that is done. */
  public void turnGunLeft(double degrees) {
    peer().turnGun(-Math.toRadians(degrees));
  }

  /** Turns the gun to the right and returns when that is done. */
  public void turnGunRight(double degrees) {
    peer().turnGun(Math.toRadians(degrees));
  }

  /** Turns the radar to the left and returns when that is done. */
  public void turnRadarLeft(double degrees) {
    standardPeer().turnRadar(-Math.toRadians(degrees));
  }

  /** Turns the radar to the right and returns when that is done. */
  public void turnRadarRight(double degrees) {
    standardPeer().turnRadar(Math.toRadians(degrees));
  }

  /** Lets one turn pass. */
  public void doNothing() {
    peer().execute();
  }

  /** Fires, with a power from 0.1 to 3, and ends the turn. */
  public void fire(double power) {
    peer().setFire(power);
    peer().execute();
  }

  /** Fires and ends the turn. Returns the bullet, or null if the gun could not fire. */
  public Bullet fireBullet(double power) {
    return peer().fire(power);
  }

  /** Ends the turn with a scan, even if nothing moves. */
  public void scan() {
    peer().rescan();
  }

  /** Halts, saves the unfinished commands for {@link #resume}, and ends the turn. */
  public void stop() {
    stop(false);
  }

  /** Halts and ends the turn. Commands saved by an earlier stop are replaced only on request. */
  public void stop(boolean overwrite) {
    standardPeer().stop(overwrite);
  }

  /** Takes up the commands saved by a stop, and ends the turn. */
  public void resume() {
    standardPeer().resume();
  }

  /** Sets whether the gun holds its heading while the body turns. */
  public void setAdjustGunForRobotTurn(boolean independent) {
    standardPeer().setAdjustGunForBodyTurn(independent);
  }

  /** Sets whether the radar holds its heading while the gun turns. */
  public void setAdjustRadarForGunTurn(boolean independent) {
    standardPeer().setAdjustRadarForGunTurn(independent);
  }

  /** Sets whether the radar holds its heading while the body turns. */
  public void setAdjustRadarForRobotTurn(boolean independent) {
    standardPeer().setAdjustRadarForBodyTurn(independent);
  }

  /** Sets the colours of body, gun and radar. */
  public void setColors(Color body, Color gun, Color radar) {
    peer().setBodyColor(body);
    peer().setGunColor(gun);
    peer().setRadarColor(radar);
  }

  /** Sets the colours of body, gun, radar, bullets and scan arc. */
  public void setColors(Color body, Color gun, Color radar, Color bullet, Color scan) {
    peer().setBodyColor(body);
    peer().setGunColor(gun);
    peer().setRadarColor(radar);
    peer().setBulletColor(bullet);
    peer().setScanColor(scan);
  }

  /** Gives every part the same colour. */
  public void setAllColors(Color color) {
    peer().setBodyColor(color);
    peer().setGunColor(color);
    peer().setRadarColor(color);
    peer().setBulletColor(color);
    peer().setScanColor(color);
  }

  /** Sets the colour of the body. */
  public void setBodyColor(Color color) {
    peer().setBodyColor(color);
  }

  /** Sets the colour of the gun. */
  public void setGunColor(Color color) {
    peer().setGunColor(color);
  }

  /** Sets the colour of the radar. */
  public void setRadarColor(Color color) {
    peer().setRadarColor(color);
  }

  /** Sets the colour of the bullets. */
  public void setBulletColor(Color color) {
    peer().setBulletColor(color);
  }

  /** Sets the colour of the scan arc. */
  public void setScanColor(Color color) {
    peer().setScanColor(color);
  }

  /** Publishes a named value for debugging; null removes it. */
  public void setDebugProperty(String key, String value) {
    peer().setDebugProperty(key, value);
  }

  @Override
  public void onStatus(StatusEvent event) {}

  @Override
  public void onBulletHit(BulletHitEvent event) {}

  @Override
  public void onBulletHitBullet(BulletHitBulletEvent event) {}

  @Override
  public void onBulletMissed(BulletMissedEvent event) {}

  @Override
  public void onDeath(DeathEvent event) {}

  @Override
  public void onHitByBullet(HitByBulletEvent event) {}

  @Override
  public void onHitRobot(HitRobotEvent event) {}

  @Override
  public void onHitWall(HitWallEvent event) {}

  @Override
  public void onScannedRobot(ScannedRobotEvent event) {}

  @Override
  public void onRobotDeath(RobotDeathEvent event) {}

  @Override
  public void onWin(WinEvent event) {}

  @Override
  public void onBattleEnded(BattleEndedEvent event) {}

  @Override
  public void onRoundEnded(RoundEndedEvent event) {}

  @Override
  public void onPaint(Graphics2D g) {}

  @Override
  public void onKeyPressed(java.awt.event.KeyEvent event) {}

  @Override
  public void onKeyReleased(java.awt.event.KeyEvent event) {}

  @Override
  public void onKeyTyped(java.awt.event.KeyEvent event) {}

  @Override
  public void onMouseClicked(java.awt.event.MouseEvent event) {}

  @Override
  public void onMouseEntered(java.awt.event.MouseEvent event) {}

  @Override
  public void onMouseExited(java.awt.event.MouseEvent event) {}

  @Override
  public void onMousePressed(java.awt.event.MouseEvent event) {}

  @Override
  public void onMouseReleased(java.awt.event.MouseEvent event) {}

  @Override
  public void onMouseMoved(java.awt.event.MouseEvent event) {}

  @Override
  public void onMouseDragged(java.awt.event.MouseEvent event) {}

  @Override
  public void onMouseWheelMoved(java.awt.event.MouseWheelEvent event) {}
}
