package probe;

import robocode.SkippedTurnEvent;

/** Reads the clock on its first turns, and around a long computation. */
public class Clock extends Probe {
  @Override
  public void run() {
    note("start");
    watch("time", 4, this::getTime);
    long sum = 0;
    for (int i = 0; i < 3_000_000; i++) {
      sum = sum * 31 + i;
    }
    note("computed", sum);
    watch("time", 2, this::getTime);
  }

  @Override
  public void onSkippedTurn(SkippedTurnEvent e) {
    note("skipped");
  }
}
