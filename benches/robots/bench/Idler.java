package bench;

import robocode.AdvancedRobot;

/** Does nothing, in its own code, so that it must be woken on every turn. */
public class Idler extends AdvancedRobot {
  @Override
  public void run() {
    while (true) {
      execute();
    }
  }
}
