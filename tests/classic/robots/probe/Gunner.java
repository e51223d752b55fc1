package probe;

/** Fires straight ahead at full power, whenever it can. */
public class Gunner extends Witness {
  @Override
  public void run() {
    while (true) {
      fire(3);
    }
  }
}
