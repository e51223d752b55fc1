package probe;

import robocode.GunTurnCompleteCondition;
import robocode.MoveCompleteCondition;
import robocode.ScannedRobotEvent;

/** Waits for conditions, with a robot in the line of its still radar. */
public class Waiter extends Probe {
  @Override
  public void run() {
    waitFor(when("at once", 80, () -> true));
    note("true");
    execute();
    note("one more");
    waitFor(new GunTurnCompleteCondition(this));
    note("gun");
    setAhead(5);
    waitFor(new MoveCompleteCondition(this));
    note("moved");
    idle(3);
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent e) {
    note("scanned");
  }
}
