package trial;

/** Never ends its first turn. */
public class Looper extends robocode.Robot {
  @Override
  public void run() {
    while (true) {}
  }
}
