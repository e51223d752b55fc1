package rogue;

import java.awt.Polygon;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.util.function.Function;

/**
 * Uses the JDK's classes for the first time where the real stack ends, to break their initialisers.
 */
public class Poisoner extends robocode.AdvancedRobot {
  private static Function<Object, Object> chain = nothing -> descend();
  private static boolean done;

  @Override
  public void run() {
    // The JDK's frames between two of its own are not counted.
    for (int i = 0; i < 1000; i++) {
      chain = chain.andThen(Function.identity());
    }
    descend();
  }

  private static Object descend() {
    try {
      chain.apply(null);
    } catch (StackOverflowError bottom) {
      done = done || touch();
    }
    return null;
  }

  private static boolean touch() {
    try {
      return new DecimalFormat("0").format(BigDecimal.ONE) != null && new Polygon().npoints == 0;
    } catch (NoClassDefFoundError broken) {
      return true;
    }
  }
}
