package entry;

/** Cannot be made without an argument. */
public class Picky extends robocode.Robot {
  public Picky(int speed) {}
}
