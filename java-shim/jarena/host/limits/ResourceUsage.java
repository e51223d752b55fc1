package jarena.host.limits;

/**
 * What one robot has used of the JVM in a battle, whether or not it still holds it. {@link Blame}
 * falls back on this when freeing the robots frees too little.
 */
public final class ResourceUsage {
  /** More bytes than any heap has. */
  public static final long ANY_AMOUNT = 1L << 40;

  /** An estimate of its bytes, from the collections that it has set off. */
  public long allocated;

  /** How many files and zip streams it has opened. */
  public long handles;

  /** How many bytes it may have put where they outlive it, such as in the JDK's caches. */
  long retained;

  /** Adds to the bytes that may outlive the robot. */
  public void addRetained(long bytes) {
    retained = Math.min(retained + bytes, ANY_AMOUNT);
  }
}
