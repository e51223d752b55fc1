package jarena.runtime;

/** Keeps recent powers, which are slow to work out, and which robots ask for again and again. */
public final class Powers {
  private static final int SLOT_BITS = 11;

  /** Rows of a base's bits, an exponent's and the power's. Only one robot runs at a time. */
  private static final long[] RECENT = new long[3 << SLOT_BITS];

  static {
    // An empty row stands for 0 to the power of 0, which is only ever looked for in the first.
    RECENT[2] = Double.doubleToRawLongBits(1);
  }

  private Powers() {}

  /** Stands in for {@code Math.pow}. */
  public static double pow(double base, double exponent) {
    // The compiler makes one instruction of each of these.
    if (exponent == 2) {
      return base * base;
    }
    return exponent == 0.5 ? Math.pow(base, 0.5) : recall(base, exponent);
  }

  private static double recall(double base, double exponent) {
    long baseBits = Double.doubleToRawLongBits(base);
    long exponentBits = Double.doubleToRawLongBits(exponent);
    long mixed = (baseBits + Long.rotateLeft(exponentBits, 29)) * 0x9E3779B97F4A7C15L;
    int row = 3 * (int) (mixed >>> (Long.SIZE - SLOT_BITS));
    if (RECENT[row] != baseBits || RECENT[row + 1] != exponentBits) {
      // The result comes first, so that a row is never left half written.
      RECENT[row + 2] = Double.doubleToRawLongBits(Math.pow(base, exponent));
      RECENT[row] = baseBits;
      RECENT[row + 1] = exponentBits;
    }
    return Double.longBitsToDouble(RECENT[row + 2]);
  }
}
