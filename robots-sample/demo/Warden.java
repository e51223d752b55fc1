package demo;

import java.awt.Color;
import robocode.AdvancedRobot;
import robocode.BorderSentry;
import robocode.ScannedRobotEvent;

/**
 * A {@link BorderSentry} is a referee: it has 400 more energy and no score, and its bullets only
 * hurt robots in the strip along the walls.
 *
 * <p>Warden stays at its post and shoots at the nearest robot in that strip.
 */
public class Warden extends AdvancedRobot implements BorderSentry {
  private Sighting trespasser;

  @Override
  public void run() {
    setColors(Color.BLACK, Color.YELLOW, Color.BLACK);
    setAdjustRadarForGunTurn(true);
    while (true) {
      setTurnRadarRight(360);
      // The radar comes round every eight turns; whoever it misses has left the strip.
      if (trespasser != null && getTime() - trespasser.time() <= 8) {
        trespasser.shootFrom(this);
      }
      execute();
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent scan) {
    Sighting seen = Sighting.of(this, scan);
    if (scan.isSentryRobot() || distanceToWall(seen) > getSentryBorderSize()) {
      return;
    }
    if (trespasser == null || trespasser.givesWayTo(seen, this)) {
      trespasser = seen;
    }
  }

  private double distanceToWall(Sighting seen) {
    return Math.min(
        Math.min(seen.x(), getBattleFieldWidth() - seen.x()),
        Math.min(seen.y(), getBattleFieldHeight() - seen.y()));
  }
}
