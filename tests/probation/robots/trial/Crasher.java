package trial;

/** Crashes in every round, on a turn that the seed decides. */
public class Crasher extends robocode.TeamRobot {
  @Override
  public void run() {
    while (Math.random() > 0.2) {
      execute();
    }
    throw new IllegalStateException("lost \033[2Jat " + (int) getX());
  }
}
