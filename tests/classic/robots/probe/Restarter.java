package probe;

import robocode.ScannedRobotEvent;

/** Lets new scans restart its handler, first by asking and then through scan(). */
public class Restarter extends Probe {
  private int entries;

  @Override
  public void run() {
    scan();
    idle(3);
    scan();
    note("back in run");
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent e) {
    int entry = ++entries;
    note("enters", entry, "from", e.getTime());
    if (entry <= 3) {
      setInterruptible(entry < 3);
      ahead(2);
    } else if (entry <= 6) {
      scan();
    }
    note("leaves", entry);
  }
}
