package jarena.runtime;

/** Takes the place of {@code TimerTask}. */
public abstract class RobotTimerTask implements Runnable {
  /** When it runs next, in milliseconds on the robot's clock. */
  long due;

  /** The milliseconds between its runs, or 0 if it runs once. */
  long period;

  boolean fixedRate;
  boolean scheduled;
  boolean over;
  long lastDue;

  /** Makes a task that is not scheduled yet. */
  protected RobotTimerTask() {}

  /** Prevents further runs, and tells whether there would have been any. */
  public boolean cancel() {
    boolean pending = scheduled && !over;
    over = true;
    return pending;
  }

  /** Returns when the latest run was due. */
  public long scheduledExecutionTime() {
    return lastDue;
  }
}
