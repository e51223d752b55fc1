package probe;

import robocode.HitRobotEvent;

/** Keeps pushing whatever is ahead, and tries to turn toward it. */
public class Rammer extends Witness {
  @Override
  public void run() {
    while (true) {
      setAhead(100);
      execute();
    }
  }

  @Override
  public void onHitRobot(HitRobotEvent e) {
    super.onHitRobot(e);
    setTurnRight(e.getBearing());
  }
}
