package demo;

import java.awt.Color;
import java.io.IOException;
import robocode.HitRobotEvent;
import robocode.MessageEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.TeamRobot;

/**
 * A {@link TeamRobot} is an advanced robot that knows its teammates and can send them messages.
 *
 * <p>Captain picks a target and tells its team, so that all fire on one enemy. It keeps its
 * distance, because the whole team loses energy when its leader dies.
 */
public class Captain extends TeamRobot {
  private final Orbit orbit = new Orbit(400);
  private Sighting target;

  @Override
  public void run() {
    setColors(Color.RED, Color.YELLOW, Color.YELLOW);
    setAdjustGunForRobotTurn(true);
    setAdjustRadarForGunTurn(true);
    while (true) {
      setTurnRadarRight(360);
      if (target != null) {
        orbit.steer(this, target);
        target.shootFrom(this);
      }
      execute();
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent scan) {
    if (isTeammate(scan.getName()) || scan.isSentryRobot()) {
      return;
    }
    Sighting seen = Sighting.of(this, scan);
    if (target == null || target.givesWayTo(seen, this)) {
      target = seen;
      report(seen);
    }
  }

  private void report(Sighting seen) {
    if (getTeammates() == null) {
      return;
    }
    try {
      broadcastMessage(seen);
    } catch (IOException failure) {
      out.println("The team was not told: " + failure);
    }
  }

  /** With a second captain in the team, each is another pair of eyes for the other. */
  @Override
  public void onMessageReceived(MessageEvent message) {
    if (message.getMessage() instanceof Sighting seen
        && (target == null || target.givesWayTo(seen, this))) {
      target = seen;
    }
  }

  @Override
  public void onRobotDeath(RobotDeathEvent death) {
    if (target != null && target.name().equals(death.getName())) {
      target = null;
    }
  }

  @Override
  public void onHitRobot(HitRobotEvent collision) {
    orbit.reverse();
  }
}
