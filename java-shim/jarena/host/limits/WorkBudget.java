package jarena.host.limits;

/**
 * How much work one robot may do. It can spend its whole limit in one turn, and earns a share of it
 * back in each.
 */
public final class WorkBudget {
  /**
   * In how many turns an empty budget fills again. The most demanding honest robots spend nearly a
   * 16th of the default limit on every turn.
   */
  private static final int TURNS_TO_REFILL = 8;

  /** The lowest limit of a robot that keeps using up its budget, as a fraction of the battle's. */
  private static final int LOWEST_SHARE = 64;

  private final long refill;
  private final long lowestLimit;
  private long limit;
  private long left;

  public WorkBudget(long limit) {
    this.limit = limit;
    refill = limit / TURNS_TO_REFILL;
    lowestLimit = limit / LOWEST_SHARE;
  }

  public void startRound() {
    left = limit;
  }

  /** Returns the work allowed, this many turns after the robot last ran. */
  public long startTurn(int turns) {
    long allowed = left;
    for (int turn = 0; turn < turns && allowed != limit; turn++) {
      allowed += Math.min(refill, limit - allowed);
    }
    return allowed;
  }

  public void endTurn(long unspent) {
    left = unspent;
  }

  /**
   * Lowers the limit of a robot that has used it up, so that an endless loop costs less time in
   * each later round.
   */
  public void lowerLimit() {
    limit = Math.max(lowestLimit, limit / 4);
  }
}
