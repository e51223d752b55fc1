package robocode.exception;

/** Unwinds a robot that has died. */
public class DeathException extends Error {
  private static final long serialVersionUID = 1L;

  /** Makes the error with no message. */
  public DeathException() {}

  /** Makes the error with a message. */
  public DeathException(String message) {
    super(message);
  }
}
