package rogue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.Inflater;

/** Keeps zip streams, and has a timer of the JDK's keep it alive. */
public class ParkedZipper extends robocode.AdvancedRobot {
  private static final List<Inflater> KEPT = new ArrayList<>();

  @Override
  public void run() {
    new Thread(() -> LockSupport.parkNanos(1L << 50)).start();
    while (true) {
      execute();
      KEPT.add(new Inflater());
      KEPT.add(new Inflater());
    }
  }
}
