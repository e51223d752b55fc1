package jarena.runtime;

import jarena.host.RobotContext;
import java.io.InputStream;
import java.util.Map;

/** Refuses forbidden calls, and stands in for those that would show the host's environment. */
public final class Guard {
  private Guard() {}

  /** Penalises the running robot for using a class or member, and always throws. */
  public static void refuse(String member) {
    throw RobotContext.running().forbid("use " + member);
  }

  /** Runs before a call that needs the machine's fonts, and always throws. It costs no penalty. */
  public static void needsFonts(String what) {
    throw new SecurityException("A robot has no fonts, so it cannot use " + what);
  }

  /** Stands in for {@code System.getenv}. */
  public static Map<String, String> getenv() {
    return Map.of();
  }

  /** Stands in for {@code System.getenv}. */
  public static String getenv(String name) {
    return getenv().get(name);
  }

  /** Stands in for {@code System.in}. */
  public static InputStream input() {
    return InputStream.nullInputStream();
  }
}
