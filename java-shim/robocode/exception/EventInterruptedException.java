package robocode.exception;

/** Unwinds an interruptible handler, so that a newer event can restart it. */
public class EventInterruptedException extends Error {
  private static final long serialVersionUID = 1L;
  private final int priority;

  /** Makes the error for a handler of the given priority. */
  public EventInterruptedException(int priority) {
    this.priority = priority;
  }

  /** Returns the priority of the handler to unwind. */
  public int getPriority() {
    return priority;
  }
}
