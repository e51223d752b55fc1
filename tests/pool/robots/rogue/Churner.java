package rogue;

/** Keeps a million small objects, and makes the collector go through them on every other turn. */
public class Churner extends robocode.AdvancedRobot {
  private static Object[] chain;

  @Override
  public void run() {
    int kept = chain == null ? 0 : 1_000_000;
    Object[] recent = new Object[20];
    while (kept++ < 1_000_000) {
      chain = new Object[] {chain};
    }
    while (true) {
      for (int i = 0; i < recent.length; i++) {
        recent[i] = new byte[1 << 20];
      }
      execute();
    }
  }
}
