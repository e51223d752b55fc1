package demo;

import java.awt.Color;
import robocode.AdvancedRobot;
import robocode.BulletHitEvent;
import robocode.HitRobotEvent;
import robocode.RoundEndedEvent;
import robocode.ScannedRobotEvent;
import robocode.util.Utils;

/**
 * An {@link AdvancedRobot} sets orders for body, gun and radar, and {@code execute} carries them
 * all out in one turn.
 *
 * <p>Orbiter circles its enemy, holds the radar on it, and aims ahead of it.
 */
public class Orbiter extends AdvancedRobot {
  // Each round gets a new robot object. Only static fields last for the whole battle.
  private static int hits;

  private final Orbit orbit = new Orbit(300);
  private Sighting target;

  @Override
  public void run() {
    setColors(Color.BLUE, Color.WHITE, Color.CYAN);
    setAdjustGunForRobotTurn(true);
    setAdjustRadarForGunTurn(true);
    while (true) {
      turnRadar();
      if (target != null) {
        orbit.steer(this, target);
        target.shootFrom(this);
      }
      execute();
    }
  }

  private void turnRadar() {
    if (target != null && target.time() == getTime() && getOthers() == 1) {
      // Turning twice as far as needed sweeps across the enemy, wherever it has moved.
      double offset = target.directionFrom(this) - getRadarHeadingRadians();
      setTurnRadarRightRadians(2 * Utils.normalRelativeAngle(offset));
    } else {
      setTurnRadarRight(360);
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent scan) {
    Sighting seen = Sighting.of(this, scan);
    if (!scan.isSentryRobot() && (target == null || target.givesWayTo(seen, this))) {
      target = seen;
    }
  }

  @Override
  public void onHitRobot(HitRobotEvent collision) {
    orbit.reverse();
  }

  @Override
  public void onBulletHit(BulletHitEvent hit) {
    hits++;
  }

  @Override
  public void onRoundEnded(RoundEndedEvent end) {
    // Run the battle with --console to read this.
    out.println("Hits so far: " + hits);
  }
}
