package probe;

import robocode.RobotStatus;
import robocode.StatusEvent;

/** Reports its status while four different amounts count down. */
public class StatusReader extends Probe {
  @Override
  public void run() {
    setAhead(50);
    setTurnRight(70);
    setTurnGunRight(100);
    setTurnRadarRight(200);
  }

  @Override
  public void onStatus(StatusEvent e) {
    RobotStatus s = e.getStatus();
    if (s.getTime() < 3) {
      note(
          "left",
          s.getDistanceRemaining(),
          s.getTurnRemaining(),
          s.getGunTurnRemaining(),
          s.getRadarTurnRemaining());
      note(
          "now",
          s.getX(),
          s.getY(),
          s.getVelocity(),
          s.getHeading(),
          s.getGunHeading(),
          s.getRadarHeading(),
          s.getGunHeat(),
          s.getNumRounds());
    }
  }
}
