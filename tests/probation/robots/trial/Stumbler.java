package trial;

/** Crashes in all rounds but the first, and throws in a handler. */
public class Stumbler extends robocode.AdvancedRobot {
  @Override
  public void run() {
    if (getRoundNum() > 0) {
      throw new IllegalStateException("tired");
    }
  }

  @Override
  public void onStatus(robocode.StatusEvent event) {
    throw new ArithmeticException("clumsy");
  }
}
