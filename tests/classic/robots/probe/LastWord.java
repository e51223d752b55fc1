package probe;

/** Fires once, with the action that it takes on the turn it is halted. */
public class LastWord extends Probe {
  private static String thrown;

  @Override
  public void run() {
    note("last round ended with", thrown, "and left", getEnergy(), getGunHeat());
    idle(122);
    setAhead(100);
    setFire(0.1);
    try {
      execute();
    } catch (Error e) {
      thrown = e.getClass().getName();
      throw e;
    }
  }
}
