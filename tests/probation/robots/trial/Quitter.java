package trial;

/** Makes a forbidden call. */
public class Quitter extends robocode.Robot {
  @Override
  public void run() {
    System.exit(0);
  }
}
