package probe;

import java.util.Random;
import robocode.ScannedRobotEvent;
import robocode.util.Utils;

/** Drives about at random, and fires at what it sees. */
public class Brawler extends Probe {
  @Override
  public void run() {
    Random random = Utils.getRandom();
    setTurnGunRight(Double.POSITIVE_INFINITY);
    while (true) {
      setAhead(random.nextInt(400) - 200);
      setTurnRight(random.nextInt(180) - 90);
      idle(15);
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent e) {
    setFire(Math.min(3, 400 / e.getDistance()));
  }
}
