package trial;

/** Shoots its energy away, and keeps trying. */
public class Spendthrift extends robocode.Robot {
  @Override
  public void run() {
    while (true) {
      fire(3);
    }
  }
}
