package probe;

import java.io.Serializable;
import robocode.MessageEvent;

/** Sends team messages in each way, and reports those that arrive. */
public class Messenger extends Probe {
  private record Order(int target) implements Serializable {}

  @Override
  public void run() {
    if (getTeammates() == null || getEnergy() > 100) {
      Log.attempt("broadcast", () -> broadcastMessage(new Order(7)));
      Log.attempt("by prefix", () -> sendMessage("probe.Mess", "to all of that name"));
      Log.attempt("too large", () -> broadcastMessage(new byte[40_000]));
      execute();
      if (getTeammates() != null) {
        Log.attempt("by name", () -> sendMessage(getTeammates()[1], "to one"));
      }
    }
  }

  @Override
  public void onMessageReceived(MessageEvent e) {
    note(e.getSender(), e.getMessage(), e.getMessage() instanceof Order);
  }
}
