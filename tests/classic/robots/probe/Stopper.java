package probe;

/** Stops and resumes, starting from the stopped state in which each round begins. */
public class Stopper extends Probe {
  private void left(String label) {
    note(
        label,
        getDistanceRemaining(),
        getTurnRemaining(),
        getGunTurnRemaining(),
        getRadarTurnRemaining());
  }

  private void order(double amount) {
    setAhead(amount);
    setTurnRight(amount + 1);
    setTurnGunRight(amount + 2);
    setTurnRadarRight(amount + 3);
  }

  @Override
  public void run() {
    order(50);
    stop();
    left("first stop");
    resume();
    left("first resume");
    order(60);
    stop();
    order(70);
    stop();
    resume();
    left("plain stop");
    stop();
    order(80);
    stop(true);
    resume();
    left("overwriting stop");
  }
}
