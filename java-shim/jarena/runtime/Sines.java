package jarena.runtime;

/**
 * Sine and cosine with the bits of {@code StrictMath}. Robots mostly want both of one angle, and
 * the processor works out two series in little more than the time of one, so both are kept. Robots
 * that predict their moves also come back to the same angles.
 */
public final class Sines {
  private static final long SIGN = Long.MIN_VALUE;

  /** The first 33 bits of pi/2, whose small multiples are exact, and what they leave. */
  private static final double QUARTER_HEAD = 0x1.921fb544p0;

  private static final double QUARTER_TAIL = 0x1.0b4611a626331p-34;

  /** Just under pi/4: nearer to a diagonal, rounding decides which quadrant an angle is in. */
  private static final double EIGHTH_LAP = 0.785;

  /** Adding this rounds a number to a whole one, which is left in the lowest bits. */
  private static final double ROUNDER = 0x1.8p52;

  private static final int SLOT_BITS = 10;

  /** Rows of an angle's bits, its sine's and its cosine's. Only one robot runs at a time. */
  private static final long[] RECENT = new long[3 << SLOT_BITS];

  static {
    // An empty row stands for the angle 0, which is only ever looked for in the first.
    solve(0, 0);
  }

  private Sines() {}

  /** Stands in for {@code Math.sin}. */
  public static double sin(double angle) {
    return Double.longBitsToDouble(RECENT[row(angle) + 1]);
  }

  /** Stands in for {@code Math.cos}. */
  public static double cos(double angle) {
    return Double.longBitsToDouble(RECENT[row(angle) + 2]);
  }

  private static int row(double angle) {
    long bits = Double.doubleToRawLongBits(angle);
    int row = 3 * (int) (bits * 0x9E3779B97F4A7C15L >>> (Long.SIZE - SLOT_BITS));
    if (RECENT[row] != bits) {
      solve(angle, row);
    }
    return row;
  }

  private static void solve(double angle, int row) {
    double size = Math.abs(angle);
    double rounded = size * 0x1.45f306dc9c883p-1 + ROUNDER;
    double quarters = rounded - ROUNDER;
    double head = size - quarters * QUARTER_HEAD;
    double excess = quarters * QUARTER_TAIL;
    double rest = head - excess;
    // An angle that is huge, or near an axis or a diagonal, needs more care.
    if (!(size < 0x1p15 && Math.abs(rest) >= size * 0x1p-16 && Math.abs(rest) < EIGHTH_LAP)) {
      long sine = Double.doubleToRawLongBits(Math.sin(angle));
      keep(row, angle, sine, Double.doubleToRawLongBits(Math.cos(angle)));
      return;
    }
    double tail = (head - rest) - excess;
    double z = rest * rest;
    double cube = z * rest;
    double odd = sineSeries(z);
    double first = -0x1.5555555555549p-3;
    long s =
        Double.doubleToRawLongBits(
            size < EIGHTH_LAP
                ? rest + cube * (first + z * odd)
                : rest - ((z * (0.5 * tail - cube * odd) - tail) - cube * first));
    double offset = cosineOffset(rest);
    long c =
        Double.doubleToRawLongBits(
            (1 - offset) - ((0.5 * z - offset) - (z * cosineSeries(z) - rest * tail)));
    // The quadrant swaps and negates the two. Masks do it, since a branch would be guessed wrong.
    long quadrant = Double.doubleToRawLongBits(rounded);
    long swap = (s ^ c) & -(quadrant & 1);
    long sineSign = (quadrant << 62 ^ Double.doubleToRawLongBits(angle)) & SIGN;
    long cosineSign = (quadrant + 1) << 62 & SIGN;
    keep(row, angle, s ^ swap ^ sineSign, c ^ swap ^ cosineSign);
  }

  private static void keep(int row, double angle, long sine, long cosine) {
    RECENT[row] = Double.doubleToRawLongBits(angle);
    RECENT[row + 1] = sine;
    RECENT[row + 2] = cosine;
  }

  private static double sineSeries(double z) {
    double sum = -0x1.ae5e68a2b9cebp-26 + z * 0x1.5d93a5acfd57cp-33;
    sum = 0x1.71de357b1fe7dp-19 + z * sum;
    sum = -0x1.a01a019c161d5p-13 + z * sum;
    return 0x1.111111110f8a6p-7 + z * sum;
  }

  private static double cosineSeries(double z) {
    double sum = 0x1.1ee9ebdb4b1c4p-29 + z * -0x1.8fae9be8838d4p-37;
    sum = -0x1.27e4f809c52adp-22 + z * sum;
    sum = 0x1.a01a019cb159p-16 + z * sum;
    sum = -0x1.6c16c16c15177p-10 + z * sum;
    return z * (0x1.555555555554cp-5 + z * sum);
  }

  /** What to take from both 1 and x*x/2: nothing below 0.3, then about x/4, and 9/32 over 25/32. */
  private static double cosineOffset(double x) {
    int word = (int) (Double.doubleToRawLongBits(x) >> 32) & Integer.MAX_VALUE;
    int large = (0x3FE90000 - word) >> 31;
    int small = (word - 0x3FD33333) >> 31;
    int offset = ((word - 0x00200000) & ~large | 0x3FD20000 & large) & ~small;
    return Double.longBitsToDouble((long) offset << 32);
  }
}
