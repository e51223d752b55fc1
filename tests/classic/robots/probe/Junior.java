package probe;

import robocode.JuniorRobot;

/** A junior that tries each kind of move and reports its fields. */
public class Junior extends JuniorRobot {
  private int runs;

  private void fields(String label) {
    Log.say(
        label,
        robotX,
        robotY,
        heading,
        gunHeading,
        gunBearing,
        gunReady,
        energy,
        others,
        scannedDistance,
        scannedVelocity);
  }

  @Override
  public void run() {
    if (++runs > 1) {
      if (runs < 4) {
        fields("run " + runs);
      }
      return;
    }
    fields("field " + fieldWidth + " by " + fieldHeight);
    turnGunTo(90);
    fields("aimed");
    fire(2);
    fields("asked to fire");
    doNothing(30);
    fields("waited");
    turnAheadRight(100, 70);
    fields("curve");
    turnBackLeft(40, 120);
    fields("tight curve");
    turnTo(270);
    bearGunTo(-30);
    ahead(900);
    fields("wall");
  }

  @Override
  public void onScannedRobot() {
    if (!gunReady && energy == 100) {
      Log.say(
          "scanned", scannedDistance, scannedAngle, scannedBearing, scannedEnergy, scannedHeading);
    }
  }

  @Override
  public void onHitWall() {
    Log.say("hit wall", hitWallAngle, hitWallBearing);
  }
}
