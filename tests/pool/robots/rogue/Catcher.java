package rogue;

/** Loops, and swallows whatever is thrown. */
public class Catcher extends robocode.AdvancedRobot {
  @Override
  public void run() {
    while (true) {
      try {
        spin();
      } catch (Throwable stop) {
        continue;
      }
    }
  }

  private void spin() {
    while (true) {}
  }
}
