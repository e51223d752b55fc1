package rogue;

/** Does five million units of work on each of a round's first turns. */
public class Thinker extends robocode.AdvancedRobot {
  @Override
  public void run() {
    while (getTime() < 40) {
      long end = System.nanoTime() + 5_000_000;
      while (System.nanoTime() < end) {
        Thread.onSpinWait();
      }
      execute();
    }
  }
}
