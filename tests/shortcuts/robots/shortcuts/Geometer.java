package shortcuts;

import java.util.Random;
import robocode.Robot;

/** Crashes unless the stand-ins for Math's functions give the bits of StrictMath's. */
public class Geometer extends Robot {
  private static final double[] EDGES = {
    0,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    0x1p-28,
    0x1p-27,
    0.3,
    0.4375,
    0.5,
    0.6875,
    0.78125,
    0.785,
    1,
    1.1875,
    2,
    2.4375,
    3,
    0x1p15,
    0x1p26,
    0x1p60,
    Double.MAX_VALUE,
    1 / 0.0,
    0 / 0.0
  };

  private static double draw(Random random) {
    double size =
        switch (random.nextInt(8)) {
          case 0 -> EDGES[random.nextInt(EDGES.length)];
          case 1 -> nudge(EDGES[random.nextInt(EDGES.length)], random);
          case 2 -> nudge(random.nextInt(80) * Math.PI / 4, random);
          case 3 -> Math.scalb(random.nextDouble(), random.nextInt(80) - 40);
          case 4 -> random.nextInt(20);
          case 5 -> random.nextDouble() * 1000;
          default -> random.nextDouble() * 10;
        };
    return random.nextBoolean() ? size : -size;
  }

  private static double nudge(double value, Random random) {
    long steps = random.nextLong() >> (20 + random.nextInt(44));
    return Double.longBitsToDouble(Double.doubleToLongBits(value) + steps);
  }

  private static void check(String name, double x, double y, double actual, double expected) {
    if (Double.compare(actual, expected) != 0) {
      throw new IllegalStateException(name + " of " + x + " (and " + y + ") gave " + actual);
    }
  }

  private static void check(double x, double y) {
    check("sin", x, y, Math.sin(x), StrictMath.sin(x));
    check("cos", x, y, Math.cos(x), StrictMath.cos(x));
    check("cos", y, x, Math.cos(y), StrictMath.cos(y));
    check("atan2", x, y, Math.atan2(x, y), StrictMath.atan2(x, y));
    check("hypot", x, y, Math.hypot(x, y), StrictMath.hypot(x, y));
    check("pow", x, y, Math.pow(x, y), StrictMath.pow(x, y));
  }

  @Override
  public void run() {
    check(0, 0);
    Random random = new Random(1);
    for (int i = 0; i < 2_000_000; i++) {
      check(draw(random), draw(random));
    }
  }
}
