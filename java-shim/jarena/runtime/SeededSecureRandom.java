package jarena.runtime;

import java.util.Random;

/** Takes the place of {@code SecureRandom}, and is seeded from the robot's second stream. */
public class SeededSecureRandom extends Random {
  private static final long serialVersionUID = 1L;

  /** Makes a generator. */
  public SeededSecureRandom() {
    super(Randomness.secondSeed());
  }

  /** Makes a generator. As in the original, a seed does not decide what it gives. */
  public SeededSecureRandom(byte[] seed) {
    this();
  }

  /** Makes a generator, whichever algorithm is asked for. */
  public static SeededSecureRandom getInstance(String algorithm) {
    return new SeededSecureRandom();
  }

  /** Makes a generator. */
  public static SeededSecureRandom getInstanceStrong() {
    return new SeededSecureRandom();
  }

  /** Returns random bytes. */
  public static byte[] getSeed(int length) {
    return new SeededSecureRandom().generateSeed(length);
  }

  /** Returns random bytes. */
  public byte[] generateSeed(int length) {
    byte[] bytes = new byte[length];
    nextBytes(bytes);
    return bytes;
  }

  /** Stirs the bytes into the generator's state. */
  public void setSeed(byte[] seed) {
    setSeed(nextLong() ^ java.util.Arrays.hashCode(seed));
  }
}
