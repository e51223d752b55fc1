package probe;

import robocode.exception.DisabledException;

/** Calls a getter or a setter without ever acting. */
public class Chatterbox extends Probe {
  @Override
  public void run() {
    execute();
    int calls = 0;
    try {
      for (; calls < 30_000; calls++) {
        setBodyColor(null);
        if (getName().endsWith("(1)")) {
          getX();
        } else {
          setAhead(0);
          setAhead(0);
        }
      }
      Log.say("no limit");
    } catch (DisabledException e) {
      Log.say("disabled after", calls);
      throw e;
    }
  }
}
