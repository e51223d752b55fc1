package probe;

import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.RoundEndedEvent;

/** Is still inside a handler when it is killed. */
public class Dawdler extends Probe {
  @Override
  public void onHitByBullet(HitByBulletEvent e) {
    try {
      while (true) {
        execute();
      }
    } catch (Exception wrong) {
      note("caught as an Exception");
    } catch (Error death) {
      note(death.getClass().getName());
      throw death;
    }
  }

  @Override
  public void onDeath(DeathEvent e) {
    note("onDeath");
  }

  @Override
  public void onRoundEnded(RoundEndedEvent e) {
    note("onRoundEnded");
  }
}
