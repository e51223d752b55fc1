package jarena.host.console;

import jarena.host.RobotContext;
import java.util.ArrayList;
import java.util.List;

/** What one robot has printed in this turn. */
public final class ConsoleText {
  private static final int TURN_LIMIT = 50_000;

  private final RobotContext context;
  private final StringBuilder text = new StringBuilder();
  private long written;

  /**
   * The {@code printf} calls whose text nobody will read. They are formatted only if their length
   * could decide whether the robot has printed too much.
   */
  private final List<Unformatted> unformatted = new ArrayList<>();

  private long unformattedAtMost;

  private record Unformatted(String format, Object[] arguments) {}

  public ConsoleText(RobotContext context) {
    this.context = context;
  }

  void write(String more) {
    if (written <= TURN_LIMIT && context.battle.keepsConsole) {
      // Classic keeps the write that crosses its limit, however long. This keeps it within reason.
      text.append(more, 0, Math.min(more.length(), 2 * TURN_LIMIT));
    }
    written += more.length();
  }

  void format(String format, Object[] arguments) {
    // A flood must cost the same time whether or not the console is kept.
    if (context.battle.keepsConsole && written <= TURN_LIMIT) {
      write(String.format(format, arguments));
      return;
    }
    long longest = FormatCache.longest(format, arguments);
    if (longest < 0) {
      // A copy, because a robot's `toString` could change the array meanwhile.
      Object[] before = arguments == null ? null : arguments.clone();
      write(String.format(format, arguments));
      FormatCache.remember(format, before);
    } else if (written <= TURN_LIMIT && longest > 0) {
      unformatted.add(new Unformatted(format, arguments.clone()));
      unformattedAtMost += longest;
      measureIfNearFlood();
    }
  }

  private void measureIfNearFlood() {
    if (written + unformattedAtMost > TURN_LIMIT) {
      for (Unformatted call : unformatted) {
        written += String.format(call.format, call.arguments).length();
      }
      forgetUnformatted();
    }
  }

  private void forgetUnformatted() {
    unformatted.clear();
    unformattedAtMost = 0;
  }

  /** Adds a line of the host's own. */
  public void notice(String line) {
    if (context.battle.keepsConsole && text.length() < 4 * TURN_LIMIT) {
      boolean midLine = !text.isEmpty() && text.charAt(text.length() - 1) != '\n';
      text.append(midLine ? "\nSYSTEM: " : "SYSTEM: ").append(line).append('\n');
    }
  }

  public void endTurn() {
    if (unformattedAtMost > 0) {
      measureIfNearFlood();
      forgetUnformatted();
    }
    if (written > TURN_LIMIT) {
      context.incidents.reportOnce(
          "console_flood", "It printed over 50,000 characters in one turn. The rest is dropped.");
    }
    written = 0;
    if (!text.isEmpty()) {
      context.battle.outbox.post(context.index, "console", text.toString());
      text.setLength(0);
    }
  }
}
