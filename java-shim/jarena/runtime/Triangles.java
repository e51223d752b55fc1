package jarena.runtime;

/**
 * Angles and lengths from the sides of a right triangle, with the bits of {@code StrictMath}. They
 * save its tests for special cases, which they hand over to it.
 */
public final class Triangles {
  /** What the double nearest to pi leaves of it. */
  private static final double PI_TAIL = 0x1.1a62633145c07p-53;

  /** From this many sixteenths on, a slope is measured from the vertical. */
  private static final int STEEP = 39;

  /**
   * For each sixteenth of slope, a direction close to it: its run, its rise, and its angle in two
   * parts. A table, since a branch would be guessed wrong.
   */
  private static final double[] GUIDES = new double[4 * (STEEP + 1)];

  static {
    guide(0, 1, 0, 0, 0);
    guide(7, 2, 1, 0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56);
    guide(11, 1, 1, Math.PI / 4, PI_TAIL / 4);
    guide(19, 1, 1.5, 0x1.f730bd281f69bp-1, 0x1.007887af0cbbdp-56);
    guide(STEEP, 0, 1, Math.PI / 2, PI_TAIL / 2);
  }

  private Triangles() {}

  private static void guide(int from, double... row) {
    for (int sixteenths = from; sixteenths <= STEEP; sixteenths++) {
      System.arraycopy(row, 0, GUIDES, 4 * sixteenths, 4);
    }
  }

  /** Stands in for {@code Math.atan2}. */
  public static double atan2(double rise, double run) {
    double slope = Math.abs(rise / run);
    if (!(slope > 0x1p-28 && slope < 0x1p26)) {
      return StrictMath.atan2(rise, run);
    }
    // 1 if the run is negative, where the angle is counted back from pi, and otherwise 0.
    double threadBehind = (int) (Double.doubleToRawLongBits(run) >>> 63);
    return Math.copySign((angleOf(slope) - threadBehind * PI_TAIL) - threadBehind * Math.PI, rise);
  }

  private static double angleOf(double slope) {
    int row = 4 * Math.min((int) (slope * 16), STEEP);
    double run = GUIDES[row];
    double rise = GUIDES[row + 1];
    double x = (run * slope - rise) / (run + rise * slope);
    double z = x * x;
    double w = z * z;
    double even = 0x1.97b4b24760debp-5 + w * 0x1.0ad3ae322da11p-6;
    even = 0x1.10d66a0d03d51p-4 + w * even;
    even = 0x1.745cdc54c206ep-4 + w * even;
    even = 0x1.24924920083ffp-3 + w * even;
    even = 0x1.555555555550dp-2 + w * even;
    double odd = -0x1.dde2d52defd9ap-5 + w * -0x1.2b4442c6a6c2fp-5;
    odd = -0x1.3b0f2af749a6dp-4 + w * odd;
    odd = -0x1.c71c6fe231671p-4 + w * odd;
    odd = -0x1.999999998ebc4p-3 + w * odd;
    return GUIDES[row + 2] - ((x * (z * even + w * odd) - GUIDES[row + 3]) - x);
  }

  /** Stands in for {@code Math.hypot}. */
  public static double hypot(double x, double y) {
    long first = Double.doubleToRawLongBits(x) & Long.MAX_VALUE;
    long second = Double.doubleToRawLongBits(y) & Long.MAX_VALUE;
    long swap = (first ^ second) & (first - second) >> 63;
    double longer = Double.longBitsToDouble(first ^ swap);
    double shorter = Double.longBitsToDouble(second ^ swap);
    if (!(shorter > 0x1p-28 && longer < 0x1p26)) {
      return StrictMath.hypot(x, y);
    }
    double gap = longer - shorter;
    double head = head(longer);
    if (gap > shorter) {
      return Math.sqrt(head * head + (shorter * shorter + (longer - head) * (longer + head)));
    }
    double shortHead = head(shorter);
    double small = head * (shorter - shortHead) + (longer - head) * shorter;
    return Math.sqrt(2 * head * shortHead + (gap * gap + 2 * small));
  }

  /** The first 21 bits of a number, whose products are exact. */
  private static double head(double x) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & -1L << 32);
  }
}
