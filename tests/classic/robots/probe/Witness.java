package probe;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import robocode.BattleEndedEvent;
import robocode.BattleResults;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.RoundEndedEvent;
import robocode.WinEvent;

/** Stands still, and reports the first few events of each kind in a round. */
public class Witness extends Probe {
  private final Map<String, Integer> counts = new HashMap<>();

  private void report(Event event, Object... values) {
    String kind = event.getClass().getSimpleName();
    if (counts.merge(kind, 1, Integer::sum) <= 3) {
      note(kind, event.getTime(), Arrays.asList(values), "energy", getEnergy());
    }
  }

  static List<Object> describe(Bullet b) {
    return Arrays.asList(
        b.hashCode(), b.getName(), b.getVictim(), b.getX(), b.getY(), b.getPower(), b.isActive());
  }

  @Override
  public void onHitByBullet(HitByBulletEvent e) {
    report(e, e.getBearing(), e.getHeading(), describe(e.getBullet()));
  }

  @Override
  public void onBulletHit(BulletHitEvent e) {
    report(e, e.getName(), e.getEnergy(), describe(e.getBullet()));
  }

  @Override
  public void onBulletMissed(BulletMissedEvent e) {
    report(e, describe(e.getBullet()));
  }

  @Override
  public void onBulletHitBullet(BulletHitBulletEvent e) {
    report(e, describe(e.getBullet()), describe(e.getHitBullet()));
  }

  @Override
  public void onHitWall(HitWallEvent e) {
    report(e, e.getBearing(), getX(), getY());
  }

  @Override
  public void onHitRobot(HitRobotEvent e) {
    report(e, e.getName(), e.getBearing(), e.getEnergy(), e.isMyFault());
  }

  @Override
  public void onRobotDeath(RobotDeathEvent e) {
    report(e, e.getName(), getOthers());
  }

  @Override
  public void onDeath(DeathEvent e) {
    report(e);
  }

  @Override
  public void onWin(WinEvent e) {
    report(e);
  }

  @Override
  public void onRoundEnded(RoundEndedEvent e) {
    report(e, e.getRound(), e.getTurns(), e.getTotalTurns());
  }

  @Override
  public void onBattleEnded(BattleEndedEvent e) {
    BattleResults r = e.getResults();
    Log.say(
        "BattleEndedEvent",
        r.getTeamLeaderName(),
        "rank",
        r.getRank(),
        "score",
        r.getScore(),
        r.getSurvival(),
        r.getBulletDamage(),
        "firsts",
        r.getFirsts());
  }
}
