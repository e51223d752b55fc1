package jarena.host.limits;

/** What one robot has taken of the JVM in a battle, whether or not it still holds it. */
public final class ResourceUsage {
  /** More bytes than any heap has. */
  public static final long ANY_AMOUNT = 1L << 40;

  /** An estimate of its bytes, from the collections that it has set off. */
  public long allocated;

  /** How many files and zip streams it has opened. */
  public long handles;

  /** How many bytes it may have put where letting go of it does not free them. */
  long retained;

  /** Adds to the bytes that letting go of the robot may not free. */
  public void addRetained(long bytes) {
    retained = Math.min(retained + bytes, ANY_AMOUNT);
  }
}
