package probe;

/** Fires the weakest bullets straight ahead, whenever it can. */
public class Peashooter extends Witness {
  @Override
  public void run() {
    while (true) {
      fire(0.1);
    }
  }
}
