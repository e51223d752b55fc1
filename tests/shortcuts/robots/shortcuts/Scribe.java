package shortcuts;

import java.util.IllegalFormatException;
import robocode.Robot;

/**
 * Crashes if it can tell that its text is not formatted. It prints the most that is allowed in turn
 * 1, and one character more in turn 2.
 */
public class Scribe extends Robot {
  private int described;

  @Override
  public String toString() {
    return "call " + ++described;
  }

  private void failsAfterSuccess(String format, Object good, Object bad) {
    out.printf(format, good);
    out.printf(format, good);
    try {
      out.printf(format, bad);
    } catch (IllegalFormatException expected) {
      return;
    }
    throw new IllegalStateException(format + " took " + bad);
  }

  /** The last calls are still unformatted when the rest is printed. */
  private void print(int length) {
    Object[] arguments = new Object[2];
    for (int i = 0; i < 1_000; i++) {
      arguments[0] = "ab";
      arguments[1] = 1.5;
      out.printf("%s %6.2f%n", arguments);
      arguments[0] = "changed afterwards";
    }
    out.print("x".repeat(length - 10_000));
  }

  @Override
  public void run() {
    failsAfterSuccess("%d", 1, 1.0);
    failsAfterSuccess("%c", 65, -1);
    for (int i = 0; i < 3; i++) {
      out.printf("%s", this);
    }
    if (described != 3) {
      throw new IllegalStateException(described + " calls of toString");
    }
    doNothing();
    print(50_000);
    doNothing();
    print(50_001);
    doNothing();
  }
}
