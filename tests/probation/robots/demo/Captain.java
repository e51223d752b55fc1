package demo;

/** Has the name of an opponent, and crashes. */
public class Captain extends robocode.TeamRobot {
  @Override
  public void run() {
    throw new IllegalStateException("impostor");
  }
}
