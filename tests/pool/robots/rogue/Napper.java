package rogue;

import java.util.concurrent.locks.LockSupport;

/** Sleeps on every turn where its thread cannot give way. */
public class Napper extends robocode.AdvancedRobot {
  @Override
  public void run() {
    while (true) {
      StackWalker.getInstance()
          .walk(
              frames -> {
                LockSupport.parkNanos(100_000_000);
                return null;
              });
      execute();
    }
  }
}
