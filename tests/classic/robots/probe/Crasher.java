package probe;

/** Crashes with a move, a turn and a bullet under way. */
public class Crasher extends Witness {
  @Override
  public void run() {
    coolGun();
    fire(3);
    setBack(60);
    setTurnRight(45);
    execute();
    throw new IllegalStateException("on purpose");
  }
}
