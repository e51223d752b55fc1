package probe;

import java.util.HashSet;
import java.util.Set;
import robocode.BulletHitEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;

/** A brawler that reports each name the first time that an event gives it. */
public class Namer extends Brawler {
  private final Set<String> seen = new HashSet<>();

  private void name(String source, String name) {
    if (seen.add(source + name)) {
      note(source, name);
    }
  }

  @Override
  public void run() {
    name("own", getName());
    super.run();
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent e) {
    name("scanned", e.getName());
    super.onScannedRobot(e);
  }

  @Override
  public void onHitByBullet(HitByBulletEvent e) {
    name("shot by", e.getName());
  }

  @Override
  public void onBulletHit(BulletHitEvent e) {
    name("shot", e.getName());
  }

  @Override
  public void onHitRobot(HitRobotEvent e) {
    name(e.isMyFault() ? "rammed" : "rammed by", e.getName());
  }

  @Override
  public void onRobotDeath(RobotDeathEvent e) {
    name("outlived", e.getName());
  }
}
