package robocode.exception;

/** Unwinds a robot whose round has ended in its win. */
public class WinException extends Error {
  private static final long serialVersionUID = 1L;

  /** Makes the error with no message. */
  public WinException() {}

  /** Makes the error with a message. */
  public WinException(String message) {
    super(message);
  }
}
