package probe;

import robocode.Robot;

/** A charger that is not an advanced robot. */
public class SimpleCharger extends Robot {
  @Override
  public void run() {
    ahead(500);
    Log.say(getTime(), getX(), getY(), getEnergy());
  }
}
