package probe;

import robocode.ScannedRobotEvent;

/** Stands still, asks for one scan, then sweeps a whole lap. */
public class Lookout extends Probe {
  @Override
  public void run() {
    idle(3);
    note("asking");
    scan();
    idle(2);
    for (int i = 0; i < 8; i++) {
      turnRadarRight(45);
      note("swept to", getRadarHeading());
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent e) {
    note(
        "sees",
        e.getName(),
        e.getTime(),
        e.getBearing(),
        e.getDistance(),
        e.getHeading(),
        e.getEnergy(),
        e.isSentryRobot());
  }
}
