package probe;

import robocode.RateControlRobot;

/** Drives by rates, which blocking calls and the end of run bypass. */
public class Cruiser extends RateControlRobot {
  private void state(String label) {
    Log.say(
        getTime(),
        label,
        getVelocity(),
        getHeading(),
        getGunHeading(),
        getRadarHeading(),
        getDistanceRemaining());
  }

  @Override
  public void run() {
    setVelocityRate(-3);
    setTurnRate(4);
    setGunRotationRate(-30);
    setRadarRotationRate(7);
    for (int i = 0; i < 4; i++) {
      execute();
      state("rates");
    }
    turnGunRight(50);
    state("blocking");
  }
}
