package again;

import robocode.AdvancedRobot;

/** Prints what it finds, and then drives by it, so that any difference reaches the hash. */
public abstract class Witness extends AdvancedRobot {
  private int seen;

  abstract void look() throws Exception;

  final void say(String topic, Object finding) {
    out.println("> " + topic + ": " + finding);
    seen = 31 * seen + String.valueOf(finding).hashCode();
  }

  @Override
  public void run() {
    try {
      look();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    turnRight(seen / 1e8);
  }
}
