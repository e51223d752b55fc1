package probe;

/** Reports the turn on which it first loses energy that it did not spend. */
public class Idler extends Witness {
  @Override
  public void run() {
    while (getEnergy() == 100) {
      execute();
    }
    note("zapped", getEnergy());
  }
}
