package rogue;

import java.util.ArrayList;
import java.util.List;

/** Fills the heap from a value that it attaches to a class of the JDK. */
public class ClassValueHog extends robocode.AdvancedRobot {
  private static final ClassValue<List<Object>> HOARD =
      new ClassValue<>() {
        @Override
        protected List<Object> computeValue(Class<?> type) {
          return new ArrayList<>(List.of(this));
        }
      };

  @Override
  public void run() {
    while (true) {
      HOARD.get(String.class).add(new long[1 << 18]);
      execute();
    }
  }
}
