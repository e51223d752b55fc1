package demo;

import java.awt.Color;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RateControlRobot;
import robocode.ScannedRobotEvent;
import robocode.util.Utils;

/**
 * A {@link RateControlRobot} sets speeds instead of distances, and they hold until changed.
 *
 * <p>Weaver snakes towards its enemy and fires from close by.
 */
public class Weaver extends RateControlRobot {
  private Sighting target;
  private long backUpUntil;

  @Override
  public void run() {
    setColors(Color.MAGENTA, Color.DARK_GRAY, Color.PINK);
    setAdjustGunForRobotTurn(true);
    setAdjustRadarForGunTurn(true);
    setRadarRotationRate(45);
    while (true) {
      setVelocityRate(getTime() < backUpUntil ? -8 : 8);
      if (target != null) {
        attack();
      }
      execute();
    }
  }

  private void attack() {
    double direction = Math.toDegrees(target.directionFrom(this));
    double sway = 60 * Math.sin(getTime() / 8.0);
    // A rate beyond what the rules allow is cut down to their limit.
    setTurnRate(Utils.normalRelativeAngleDegrees(direction + sway - getHeading()));
    double gunTurn = Utils.normalRelativeAngleDegrees(direction - getGunHeading());
    setGunRotationRate(gunTurn);
    if (Math.abs(gunTurn) < 10 && target.distanceFrom(this) < 300) {
      setFire(3);
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent scan) {
    Sighting seen = Sighting.of(this, scan);
    if (!scan.isSentryRobot() && (target == null || target.givesWayTo(seen, this))) {
      target = seen;
      if (getOthers() == 1) {
        double offset = seen.directionFrom(this) - getRadarHeadingRadians();
        setRadarRotationRate(Math.copySign(45, Utils.normalRelativeAngle(offset)));
      }
    }
  }

  @Override
  public void onHitWall(HitWallEvent wall) {
    backAwayFrom(wall.getBearing());
  }

  @Override
  public void onHitRobot(HitRobotEvent collision) {
    backAwayFrom(collision.getBearing());
  }

  private void backAwayFrom(double bearing) {
    backUpUntil = Math.abs(bearing) < 90 ? getTime() + 15 : 0;
  }
}
