package trial;

/** Is slow on every turn, from the second round on. */
public class Sluggard extends robocode.AdvancedRobot {
  @Override
  public void run() {
    while (getRoundNum() > 0) {
      java.math.BigInteger.valueOf(3).pow(1_000_000);
      execute();
    }
  }
}
