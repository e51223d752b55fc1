package probe;

/** Turns all three parts at once under each mix of the adjust flags. */
public class Adjuster extends Probe {
  private void spin(String label) {
    setTurnRight(25);
    setTurnGunLeft(100);
    setTurnRadarRight(200);
    idle(2);
    note(
        label,
        getHeading(),
        getGunHeading(),
        getRadarHeading(),
        "left",
        getGunTurnRemaining(),
        getRadarTurnRemaining());
  }

  @Override
  public void run() {
    spin("none");
    setAdjustGunForRobotTurn(true);
    spin("gun");
    setAdjustRadarForGunTurn(true);
    spin("radar, implied " + isAdjustRadarForRobotTurn());
    setAdjustRadarForRobotTurn(false);
    setAdjustRadarForGunTurn(true);
    spin("radar, explicit " + isAdjustRadarForRobotTurn());
  }
}
