package trial;

/** Crashes unless the battle is as short as a probation. */
public class Sly extends robocode.Robot {
  @Override
  public void run() {
    if (getNumRounds() > 3) {
      throw new IllegalStateException(getNumRounds() + " rounds");
    }
  }
}
