package jarena.host.turn;

import jarena.host.loading.RobotLoader;
import jarena.host.loading.RobotPackage;
import java.nio.charset.StandardCharsets;
import robocode.Robot;

/**
 * What a sleeping robot waits for. Until that or an event comes, none of its own code would run, so
 * {@code src/jvm/sleeper.rs} answers for it without calling Java.
 */
public final class WakeCondition {
  static final int NEXT_TURN = 0;
  static final int MOVED = 1;
  static final int BODY_TURNED = 2;
  static final int GUN_TURNED = 3;
  static final int RADAR_TURNED = 4;
  static final int EVENT = 5;
  public static final int NEXT_ROUND = 6;

  private WakeCondition() {}

  /** Tells whether a robot has no handler for the status that each turn brings. */
  public static boolean ignoresStatus(Class<?> robot, RobotPackage code) {
    // Reflection would load every class that the robot's methods mention.
    Class<?> type = robot;
    for (; type.getClassLoader() instanceof RobotLoader; type = type.getSuperclass()) {
      byte[] bytes = code.file(type.getName().replace('.', '/') + ".class");
      if (bytes == null || new String(bytes, StandardCharsets.ISO_8859_1).contains("onStatus")) {
        return false;
      }
    }
    return Robot.class.isAssignableFrom(type);
  }
}
