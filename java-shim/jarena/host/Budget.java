package jarena.host;

/**
 * How much work one robot may do. It can spend its whole limit in one turn, and earns a share of it
 * back in each.
 */
final class Budget {
  /** The hungriest honest robots spend nearly a 16th of the default limit on every turn. */
  private static final int TURNS_TO_REFILL = 8;

  /** The limit of a robot that keeps running away, as a share of the battle's. */
  private static final int LOWEST_SHARE = 64;

  private final long refill;
  private final long lowestLimit;
  private long limit;
  private long left;

  Budget(long limit) {
    this.limit = limit;
    refill = limit / TURNS_TO_REFILL;
    lowestLimit = limit / LOWEST_SHARE;
  }

  void startRound() {
    left = limit;
  }

  /** Returns the work allowed, this many turns after the robot last ran. */
  long startTurn(int turns) {
    long allowed = left;
    for (int turn = 0; turn < turns && allowed != limit; turn++) {
      allowed += Math.min(refill, limit - allowed);
    }
    return allowed;
  }

  void endTurn(long unspent) {
    left = unspent;
  }

  /** Shortens the wait for a robot that has shown that it can loop forever. */
  void distrust() {
    limit = Math.max(lowestLimit, limit / 4);
  }
}
