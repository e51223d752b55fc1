package shortcuts;

import robocode.StatusEvent;

/** The same robot, but one that must be woken on every turn. */
public class Wakeful extends Sleeper {
  @Override
  public void onStatus(StatusEvent event) {}
}
