package jarena.host;

/** What one robot has printed in this turn. */
final class ConsoleText {
  private static final int TURN_LIMIT = 50_000;

  private final Seat seat;
  private final StringBuilder text = new StringBuilder();
  private long written;

  ConsoleText(Seat seat) {
    this.seat = seat;
  }

  void write(String more) {
    if (written <= TURN_LIMIT && seat.battle.keepsConsole) {
      // Classic keeps the write that crosses its limit, however long. This keeps it within reason.
      text.append(more, 0, Math.min(more.length(), 2 * TURN_LIMIT));
    }
    written += more.length();
  }

  /** Adds a line of the host's own. */
  void notice(String line) {
    if (seat.battle.keepsConsole && text.length() < 4 * TURN_LIMIT) {
      boolean midLine = !text.isEmpty() && text.charAt(text.length() - 1) != '\n';
      text.append(midLine ? "\nSYSTEM: " : "SYSTEM: ").append(line).append('\n');
    }
  }

  void endTurn() {
    if (written > TURN_LIMIT) {
      seat.incidents.reportOnce(
          "console_flood", "It printed over 50,000 characters in one turn. The rest is dropped.");
    }
    written = 0;
    if (!text.isEmpty()) {
      seat.battle.mail.post(seat.index, "console", text.toString());
      text.setLength(0);
    }
  }
}
