package demo;

import java.awt.Color;
import robocode.Droid;
import robocode.HitRobotEvent;
import robocode.MessageEvent;
import robocode.TeamRobot;

/**
 * A {@link Droid} has 20 more energy and no radar, so it depends on its team's messages.
 *
 * <p>Gunner closes in on the enemy that {@link Captain} reports.
 */
public class Gunner extends TeamRobot implements Droid {
  private static final int TURNS_TO_TRUST_A_REPORT = 20;

  private final Orbit orbit = new Orbit(180);
  private Sighting target;

  @Override
  public void run() {
    setColors(Color.RED, Color.DARK_GRAY, Color.RED);
    setAdjustGunForRobotTurn(true);
    while (true) {
      if (target != null) {
        orbit.steer(this, target);
        if (getTime() - target.time() < TURNS_TO_TRUST_A_REPORT) {
          target.shootFrom(this);
        }
      }
      execute();
    }
  }

  @Override
  public void onMessageReceived(MessageEvent message) {
    if (message.getMessage() instanceof Sighting seen) {
      target = seen;
    }
  }

  @Override
  public void onHitRobot(HitRobotEvent collision) {
    orbit.reverse();
  }
}
