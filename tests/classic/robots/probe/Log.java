package probe;

import java.util.StringJoiner;
import robocode.exception.RobotException;

/** Prints the lines that the tests compare. Their mark tells them from the host's own messages. */
final class Log {
  private Log() {}

  static void say(Object... values) {
    StringJoiner line = new StringJoiner(" ", "> ", "");
    for (Object value : values) {
      line.add(String.valueOf(value));
    }
    System.out.println(line);
  }

  /** Reports what an action throws, by class only, since hosts word their messages differently. */
  static void attempt(String label, Action action) {
    try {
      action.run();
      say(label, "succeeds");
    } catch (Exception | RobotException e) {
      say(label, "throws", e.getClass().getName());
    }
  }

  /** Something that may fail. */
  interface Action {
    void run() throws Exception;
  }
}
