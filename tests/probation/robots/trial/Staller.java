package trial;

/** Spends hours in one call to Java's library, on turn 5. */
public class Staller extends robocode.AdvancedRobot {
  @Override
  public void run() {
    while (getTime() < 5) {
      turnLeft(10);
    }
    java.math.BigInteger.ONE.shiftLeft(100_000).nextProbablePrime();
  }
}
