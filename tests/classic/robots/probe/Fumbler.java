package probe;

import robocode.Condition;
import robocode.StatusEvent;

/** Throws from a handler, acts in a condition's test, and plays on. */
public class Fumbler extends Probe {
  @Override
  public void run() {
    idle(3);
    note("survived its handler", getEnergy());
    Condition acting =
        when(
            "acting",
            50,
            () -> {
              execute();
              return false;
            });
    addCustomEvent(acting);
    Log.attempt("an action in a test", this::execute);
    removeCustomEvent(acting);
  }

  @Override
  public void onStatus(StatusEvent e) {
    if (e.getTime() == 2) {
      throw new IllegalStateException("on purpose");
    }
  }
}
