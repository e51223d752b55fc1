package probe;

/** Drives straight on until it hits something. */
public class Charger extends Witness {
  @Override
  public void run() {
    ahead(500);
    note("stopped at", getX(), getY());
  }
}
