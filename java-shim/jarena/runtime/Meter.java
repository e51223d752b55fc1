package jarena.runtime;

import jarena.host.RobotContext;

/**
 * Counts the running robot's work and the depth of its calls. Rewritten code calls these methods,
 * which the compiler inlines to a subtraction and at most two tests.
 */
public final class Meter {
  /** Deeper than classic's stack usually allows, and well within the battle thread's. */
  private static final int MAX_DEPTH = 20_000;

  /** Throwing and catching takes about as long as this much ordinary work. */
  private static final int CATCH_COST = 3_000;

  /**
   * The work that the running robot may still do. Once negative, it stays so, and the next test
   * stops the robot.
   */
  public static long fuel;

  /**
   * How many counted calls the running thread is inside. The upper half holds those that count only
   * for a profile.
   */
  public static long depth;

  private Meter() {}

  /** Pays for one pass of a loop, or for a method that calls no other. */
  public static void spend(int work) {
    if ((fuel -= work) < 0) {
      throw RobotContext.running().outOfFuel();
    }
  }

  /** Pays for code that is sure to end soon. The next test stops a robot that has overdrawn. */
  public static void count(int work) {
    fuel -= work;
  }

  /** Stops a robot that has overdrawn. */
  public static void check() {
    spend(0);
  }

  /** Pays for what the host does on a call from the robot. */
  public static void spendForCaller(int work) {
    Profiling.atCaller();
    spend(work);
  }

  /** Pays for a method. Returns the depth that it must restore when it returns. */
  public static long enter(int work) {
    spend(work);
    long outer = depth++;
    if ((int) outer >= MAX_DEPTH) {
      throw overflow();
    }
    return outer;
  }

  /** The same for a method that has no depth outside a profile, and tests no limit. */
  public static long enterProfiled(int work) {
    count(work);
    long outer = depth;
    depth += 1L << Integer.SIZE;
    return outer;
  }

  /** Returns the calls of both kinds that a value of {@link #depth} stands for. */
  static int calls(long depth) {
    return (int) depth + (int) (depth >> Integer.SIZE);
  }

  private static Error overflow() {
    return new StackOverflowError("calls nested more than " + MAX_DEPTH + " deep");
  }

  /** Runs before every catch and finally block, from where no block of that method catches. */
  public static void caught(Throwable thrown, long outerDepth) {
    depth = outerDepth + 1;
    if (thrown instanceof OutOfMemoryError) {
      throw RobotContext.running().outOfMemory();
    }
    spend(CATCH_COST);
    Traces.caught(thrown);
  }
}
