package probe;

import robocode.Robot;

/** Calls the API from its constructor, which is too early. */
public final class Stillborn extends Robot {
  /** Always throws. */
  public Stillborn() {
    getX();
  }
}
