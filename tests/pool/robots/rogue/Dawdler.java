package rogue;

/** Takes long on every turn in its own code, within its work limit. */
public class Dawdler extends robocode.AdvancedRobot {
  private static double sum;

  @Override
  public void run() {
    while (true) {
      for (int i = 0; i < 10_000_000; i++) {
        sum = sum * 1.0001 % 7 + 1;
      }
      execute();
    }
  }
}
