package probe;

import robocode.Condition;
import robocode.CustomEvent;
import robocode.StatusEvent;

/** Blocks in a handler while events of higher and lower priority arrive. */
public class Blocker extends Probe {
  @Override
  public void run() {
    addCustomEvent(when("low", 10, () -> getTime() >= 3 && getTime() <= 7));
    addCustomEvent(when("blocking", 50, () -> getTime() == 3));
    Condition twice = when("high", 90, () -> getTime() == 4 || getTime() == 9);
    addCustomEvent(twice);
    addCustomEvent(twice);
  }

  @Override
  public void onCustomEvent(CustomEvent e) {
    note(e.getCondition().getName(), "from", e.getTime(), "priority", e.getPriority());
    if (e.getPriority() == 50) {
      for (int i = 0; i < 3; i++) {
        execute();
        note("queued", getAllEvents().size(), getStatusEvents().size());
      }
    }
  }

  @Override
  public void onStatus(StatusEvent e) {
    if (e.getTime() >= 3 && e.getTime() <= 8) {
      note("status from", e.getTime());
    }
  }
}
