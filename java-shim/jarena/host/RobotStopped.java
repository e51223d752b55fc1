package jarena.host;

/** Unwinds a robot that the host has stopped. Its rewritten code cannot catch this. */
final class RobotStopped extends Error {
  private static final long serialVersionUID = 1L;

  /** It holds no state, and must be at hand when the heap is full. */
  static final RobotStopped INSTANCE = new RobotStopped();

  private RobotStopped() {
    super("stopped by the host", null, false, false);
  }
}
