package robocode.exception;

/** Unwinds a robot whose round has been halted. */
public class AbortedException extends Error {
  private static final long serialVersionUID = 1L;

  /** Makes the error with no message. */
  public AbortedException() {}

  /** Makes the error with a message. */
  public AbortedException(String message) {
    super(message);
  }
}
