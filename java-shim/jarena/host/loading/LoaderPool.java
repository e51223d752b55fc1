package jarena.host.loading;

import jarena.host.RobotSetup;
import jarena.reuse.ReusableCode;
import java.util.ArrayList;
import java.util.List;

/**
 * Hands out class loaders, and keeps those that can serve another battle with their compiled code.
 */
public final class LoaderPool {
  private static final int MAX_IDLE = 40;

  /** The one returned longest ago is first. */
  private final List<RobotLoader> idle = new ArrayList<>();

  public RobotLoader acquire(RobotSetup setup, boolean mayReuse) {
    ReusableCode reusable =
        mayReuse && setup.library() == null
            ? setup.code().reusable(setup.className(), setup.inTeam() && setup.teamRobot())
            : null;
    for (int i = idle.size() - 1; i >= 0 && reusable != null; i--) {
      if (idle.get(i).reusable == reusable) {
        return idle.remove(i);
      }
    }
    return new RobotLoader(setup.code(), setup.library(), reusable);
  }

  public void release(RobotLoader loader) {
    if (loader.reset()) {
      idle.add(loader);
      if (idle.size() > MAX_IDLE) {
        idle.removeFirst();
      }
    }
  }
}
