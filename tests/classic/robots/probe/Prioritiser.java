package probe;

import java.util.Arrays;

/** Reads and changes priorities, some of which last into the next round. */
public class Prioritiser extends Probe {
  private static final String[] KINDS = {
    "Status",
    "Custom",
    "Message",
    "RobotDeath",
    "BulletMissed",
    "BulletHitBullet",
    "BulletHit",
    "HitRobot",
    "HitWall",
    "HitByBullet",
    "ScannedRobot",
    "Paint",
    "Win",
    "Death",
    "SkippedTurn",
    "RoundEnded",
    "BattleEnded",
    "Unknown"
  };

  private void list() {
    note(Arrays.stream(KINDS).map(kind -> getEventPriority(kind + "Event")).toList());
  }

  @Override
  public void run() {
    list();
    setEventPriority("WinEvent", 100);
    setEventPriority("DeathEvent", 50);
    setEventPriority("robocode.HitWallEvent", 150);
    setEventPriority("ScannedRobotEvent", -5);
    list();
  }
}
