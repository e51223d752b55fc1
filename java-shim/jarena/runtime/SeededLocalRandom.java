package jarena.runtime;

import jarena.host.RobotContext;
import java.util.Random;

/** Takes the place of {@code ThreadLocalRandom}, and draws from the robot's second stream. */
public final class SeededLocalRandom extends Random {
  private static final long serialVersionUID = 1L;

  private SeededLocalRandom() {
    super(0);
  }

  /** Returns a view of the running robot's second stream. */
  public static SeededLocalRandom current() {
    return new SeededLocalRandom();
  }

  @Override
  protected int next(int bits) {
    return RobotContext.running().secondStream().nextInt() >>> (Integer.SIZE - bits);
  }
}
