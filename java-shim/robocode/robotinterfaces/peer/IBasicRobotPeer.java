package robocode.robotinterfaces.peer;

import java.awt.Color;
import java.awt.Graphics2D;
import robocode.Bullet;

/** Any robot's link to the game. Angles are in radians, clockwise from north. */
public interface IBasicRobotPeer {
  /** Returns the robot's name. */
  String getName();

  /** Returns the current turn of the round. */
  long getTime();

  /** Returns the robot's energy. */
  double getEnergy();

  /** Returns the distance of the robot's centre from the left wall. */
  double getX();

  /** Returns the distance of the robot's centre from the bottom wall. */
  double getY();

  /** Returns the speed in pixels a turn, negative in reverse. */
  double getVelocity();

  /** Returns the gun's heat. The gun fires only at 0. */
  double getGunHeat();

  /** Returns the field's width in pixels. */
  double getBattleFieldWidth();

  /** Returns the field's height in pixels. */
  double getBattleFieldHeight();

  /** Returns how many other robots are alive, sentries apart. */
  int getOthers();

  /** Returns how many sentries are alive. */
  int getNumSentries();

  /** Returns how many rounds the battle has. */
  int getNumRounds();

  /** Returns the current round, counted from 0. */
  int getRoundNum();

  /** Returns how far from the walls a sentry can do damage. */
  int getSentryBorderSize();

  /** Returns the heat that the gun loses each turn. */
  double getGunCoolingRate();

  /** Returns the surface that the robot may draw on. */
  Graphics2D getGraphics();

  /** Returns where the body points. */
  double getBodyHeading();

  /** Returns where the gun points. */
  double getGunHeading();

  /** Returns where the radar points. */
  double getRadarHeading();

  /** Returns the distance still to drive, negative in reverse. */
  double getDistanceRemaining();

  /** Returns the angle that the body has still to turn. */
  double getBodyTurnRemaining();

  /** Returns the angle that the gun has still to turn. */
  double getGunTurnRemaining();

  /** Returns the angle that the radar has still to turn. */
  double getRadarTurnRemaining();

  /** Turns the body clockwise and returns when that is done. */
  void turnBody(double radians);

  /** Turns the gun clockwise and returns when that is done. */
  void turnGun(double radians);

  /** Sets the colour of the body. */
  void setBodyColor(Color color);

  /** Sets the colour of the gun. */
  void setGunColor(Color color);

  /** Sets the colour of the radar. */
  void setRadarColor(Color color);

  /** Sets the colour of the bullets. */
  void setBulletColor(Color color);

  /** Sets the colour of the scan arc. */
  void setScanColor(Color color);

  /** Publishes a named value for debugging; null removes it. */
  void setDebugProperty(String key, String value);

  /** Ends the turn, and returns in the next one after its events are handled. */
  void execute();

  /** Drives forward and returns when that is done. */
  void move(double distance);

  /** Fires and ends the turn. Returns null if the gun could not fire. */
  Bullet fire(double power);

  /** Orders a shot for this turn. Returns null if the gun cannot fire. */
  Bullet setFire(double power);

  /** Counts one call against the turn's limit on getters. */
  void getCall();

  /** Counts one call against the turn's limit on setters. */
  void setCall();

  /** Ends the turn with a scan, even if nothing moves. */
  void rescan();
}
