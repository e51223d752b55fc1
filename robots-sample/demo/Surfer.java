package demo;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import robocode.AdvancedRobot;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.HitByBulletEvent;
import robocode.Rules;
import robocode.ScannedRobotEvent;

/**
 * A duellist that learns. It dodges with {@link WaveSurfing} and aims with a {@link
 * GuessFactorGun}. Both build on {@link Wave}, so read that first.
 *
 * <p>This class watches the enemy. No radar shows bullets, but each shot costs energy, and that
 * shows.
 */
public class Surfer extends AdvancedRobot {
  private record Scan(Motion self, Motion enemy) {}

  private final WaveSurfing surfing = new WaveSurfing();
  private final GuessFactorGun gun = new GuessFactorGun();

  /** The last four scans of the enemy, newest first. */
  private final List<Scan> scans = new ArrayList<>();

  private String enemyName;
  private double enemyEnergy;
  private long scannedAt;

  @Override
  public void run() {
    setColors(new Color(0, 130, 140), Color.WHITE, Color.ORANGE);
    setAdjustGunForRobotTurn(true);
    setAdjustRadarForGunTurn(true);
    while (true) {
      if (scans.isEmpty() || scannedAt < getTime()) {
        setTurnRadarRight(360);
      }
      execute();
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent scan) {
    // In a melee, it keeps to one enemy until a whole sweep of the radar has missed that one.
    if (!scan.isSentryRobot() && (enemyName == null || getTime() - scannedAt > 8)) {
      enemyName = scan.getName();
      scans.clear();
    }
    if (!scan.getName().equals(enemyName)) {
      return;
    }
    double toEnemy = getHeadingRadians() + scan.getBearingRadians();
    Place place = Place.of(this).moved(toEnemy, scan.getDistance());
    Motion enemy = new Motion(place, scan.getHeadingRadians(), scan.getVelocity());
    scans.addFirst(new Scan(Motion.of(this), enemy));
    if (scans.size() == 4) {
      noticeShot(enemyEnergy - scan.getEnergy());
      gun.shoot(this, enemy, scans.get(1).enemy, scan.getEnergy());
      scans.removeLast();
    }
    enemyEnergy = scan.getEnergy();
    scannedAt = getTime();
    surfing.steer(this, place);
    Circler.lockRadar(this, toEnemy);
  }

  private void noticeShot(double energyLost) {
    Motion now = scans.get(0).enemy;
    Motion before = scans.get(1).enemy;
    // Only a crash stops a robot faster than its brakes, and that costs energy too.
    boolean crashed = now.velocity() == 0 && Math.abs(before.velocity()) > Rules.DECELERATION;
    boolean fitsAShot =
        energyLost > Rules.MIN_BULLET_POWER - 0.01 && energyLost < Rules.MAX_BULLET_POWER + 0.01;
    if (fitsAShot && !crashed) {
      // The bullet left one turn ago, and was aimed in the turn before that.
      surfing.add(
          Wave.of(before.place(), getTime() - 1, energyLost, scans.get(2).self, scans.get(3).self));
    }
  }

  @Override
  public void onBulletHit(BulletHitEvent hit) {
    if (hit.getName().equals(enemyName)) {
      enemyEnergy -= Rules.getBulletDamage(hit.getBullet().getPower());
    }
  }

  @Override
  public void onHitByBullet(HitByBulletEvent hit) {
    if (hit.getName().equals(enemyName)) {
      enemyEnergy += Rules.getBulletHitBonus(hit.getPower());
      surfing.learn(hit.getBullet(), this);
    }
  }

  @Override
  public void onBulletHitBullet(BulletHitBulletEvent hit) {
    surfing.learn(hit.getHitBullet(), this);
  }
}
