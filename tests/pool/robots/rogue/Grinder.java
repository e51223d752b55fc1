package rogue;

/** Takes long on every turn inside Java's library, within the stall limit. */
public class Grinder extends robocode.AdvancedRobot {
  @Override
  public void run() {
    while (true) {
      java.math.BigInteger.valueOf(3).pow(1_000_000);
      execute();
    }
  }
}
