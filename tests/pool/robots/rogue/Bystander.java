package rogue;

/** Allocates and prints on every turn, and keeps nothing. */
public class Bystander extends robocode.AdvancedRobot {
  private double[] scrap;

  @Override
  public void run() {
    while (true) {
      scrap = new double[2_000];
      out.println("turn " + getRoundNum() + " " + getTime());
      setAhead(scrap.length);
      setTurnRight(10);
      setFire(1);
      execute();
    }
  }
}
