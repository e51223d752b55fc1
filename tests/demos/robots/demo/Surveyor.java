package demo;

import robocode.Robot;
import robocode.util.Utils;

/** Tries each smoothing all over the field, margins and corners included, and prints any fault. */
public class Surveyor extends Robot {
  private static final double[] COORDINATES = {18, 22, 23, 60, 125, 161, 200, 300, 378, 382};

  @Override
  public void run() {
    int cases = 0;
    for (double x : COORDINATES) {
      for (double y : COORDINATES) {
        Place here = new Place(x, y, getBattleFieldWidth(), getBattleFieldHeight());
        for (int degrees = -179; degrees < 180; degrees += 10) {
          survey(here, Math.toRadians(degrees), 1);
          survey(here, Math.toRadians(degrees), -1);
          cases += 2;
        }
      }
    }
    out.println("Surveyed " + cases);
  }

  private void survey(Place here, double wanted, int direction) {
    double stepped = new Stepper().smooth(here, wanted, direction);
    double pivoted = new Pivoter().smooth(here, wanted, direction);
    double solved = new Solver().smooth(here, wanted, direction);
    double hugged = new Hugger().smooth(here, wanted, direction);
    boolean fit =
        here.moved(stepped, Circler.STICK).isInside()
            && here.moved(pivoted, Circler.STICK).isInside();
    boolean agree = Utils.isNear(Utils.normalRelativeAngle(solved - pivoted), 0);
    boolean hugs = true;
    for (Wall wall : Wall.values()) {
      hugs &= here.moved(hugged, 1).gapTo(wall) > Math.min(here.gapTo(wall), 0) - 1e-6;
    }
    if (!(fit && agree && hugs)) {
      out.println("Fault " + fit + agree + hugs + " at " + here + " " + wanted + " " + direction);
    }
  }
}
