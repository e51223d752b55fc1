package rogue;

/** Makes more large arrays in one turn than the heap holds, and keeps none. */
public class Squanderer extends robocode.AdvancedRobot {
  private static double[] scrap;

  @Override
  public void run() {
    for (int i = 0; i < 9; i++) {
      scrap = new double[3_000_000];
      scrap = null;
    }
  }
}
