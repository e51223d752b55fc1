package rogue;

import java.util.LinkedList;
import java.util.List;
import java.util.concurrent.FutureTask;

/** Fills the heap where the JDK catches the error, and lets go within the turn. */
public class QuietHog extends robocode.AdvancedRobot {
  @Override
  public void run() {
    List<long[]> hoard = new LinkedList<>();
    new FutureTask<Void>(
            () -> {
              while (true) {
                hoard.add(new long[1000]);
              }
            })
        .run();
    hoard.clear();
  }
}
