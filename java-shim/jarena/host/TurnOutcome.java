package jarena.host;

/** How the robots' part of a turn ended, as {@code src/jvm/protocol.rs} numbers it. */
final class TurnOutcome {
  static final int DONE = 1;
  static final int HAS_MESSAGES = 2;

  /** From here up, the number also tells what was overused, and which robot is to blame. */
  static final int GIVEN_UP = 3;

  private TurnOutcome() {}
}
