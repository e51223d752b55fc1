package trial;

/** Crashes whenever it has more than one enemy. */
public class Shy extends robocode.Robot {
  @Override
  public void run() {
    if (getOthers() > 1) {
      throw new IllegalStateException(getOthers() + " enemies");
    }
  }
}
