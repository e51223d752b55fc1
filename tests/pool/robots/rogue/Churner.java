package rogue;

/** Keeps little, and sets off a full collection on nearly every turn. */
public class Churner extends robocode.AdvancedRobot {
  private static byte[] scrap;

  @Override
  public void run() {
    while (true) {
      scrap = new byte[17 << 20];
      scrap = null;
      execute();
    }
  }
}
