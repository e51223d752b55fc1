package robocode.exception;

/** Unwinds a robot that has broken a limit of the game. */
public class DisabledException extends Error {
  private static final long serialVersionUID = 1L;

  /** Makes the error with no message. */
  public DisabledException() {}

  /** Makes the error with a message. */
  public DisabledException(String message) {
    super(message);
  }
}
