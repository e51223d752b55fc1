package robocode.exception;

/** Reports a call that the API does not allow at this point. */
public class RobotException extends Error {
  private static final long serialVersionUID = 1L;

  /** Makes the error with no message. */
  public RobotException() {}

  /** Makes the error with a message. */
  public RobotException(String message) {
    super(message);
  }
}
