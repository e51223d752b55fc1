package trial;

/** Throws in its constructor. */
public class Stillborn extends robocode.Robot {
  public Stillborn() {
    throw new UnsupportedOperationException("no start");
  }
}
