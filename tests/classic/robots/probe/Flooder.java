package probe;

import robocode.CustomEvent;

/** Queues more custom events than the queue holds, then clears the queue. */
public class Flooder extends Probe {
  private int handled;

  @Override
  public void run() {
    for (int i = 0; i < 300; i++) {
      addCustomEvent(when("flood", 50, () -> getTime() >= 3));
    }
    idle(3);
    note("handled", handled);
    execute();
    note("handled", handled);
  }

  @Override
  public void onCustomEvent(CustomEvent e) {
    handled++;
    if (e.getTime() > 3) {
      clearAllEvents();
    }
  }
}
