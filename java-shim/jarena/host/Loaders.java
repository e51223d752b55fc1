package jarena.host;

import jarena.reuse.LastingCode;
import java.util.ArrayList;
import java.util.List;

/**
 * Hands out class loaders, and keeps those that can serve another battle with their compiled code.
 */
final class Loaders {
  private static final int MAX_IDLE = 40;

  /** The one returned longest ago is first. */
  private final List<RobotLoader> idle = new ArrayList<>();

  RobotLoader lend(Entry entry, boolean mayLast) {
    LastingCode lasting =
        mayLast && entry.library() == null
            ? entry.code().lasting(entry.className(), entry.inTeam() && entry.teamRobot())
            : null;
    for (int i = idle.size() - 1; i >= 0 && lasting != null; i--) {
      if (idle.get(i).lasting == lasting) {
        return idle.remove(i);
      }
    }
    return new RobotLoader(entry.code(), entry.library(), lasting);
  }

  void takeBack(RobotLoader loader) {
    if (loader.reset()) {
      idle.add(loader);
      if (idle.size() > MAX_IDLE) {
        idle.removeFirst();
      }
    }
  }
}
