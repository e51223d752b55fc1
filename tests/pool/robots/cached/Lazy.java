package cached;

import java.util.HashSet;
import java.util.Set;
import robocode.Robot;

/** Moves by all that rewriting could disturb: static state, identity hashes and counted work. */
public class Lazy extends Robot {
  private static int rounds;
  private static int spins;

  static class Route {
    /** The test changes this text, so that no cache knows the package. */
    static final String MARK = String.valueOf("mark-0000000000000000");

    static int length = 10 + MARK.charAt(MARK.length() - 1) % 50;
  }

  /** The test may cut this class's file short. */
  static class Broken {}

  @Override
  public void run() {
    Set<Route> routes = new HashSet<>();
    routes.add(new Route());
    turnLeft(routes.hashCode() % 30 + spins % 7);
    ahead(Route.length + rounds);
    if (rounds++ == 1) {
      try {
        routes.remove(new Broken());
      } catch (LinkageError error) {
        throw new IllegalStateException(error.toString());
      }
      throw new IllegalStateException("whole");
    }
    while (true) {
      spins++;
    }
  }
}
