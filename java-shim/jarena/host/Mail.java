package jarena.host;

import java.util.ArrayList;
import java.util.List;

/** Console text and incidents, waiting for the engine to collect them after the turn. */
final class Mail {
  private record Letter(int robot, String topic, String text) {}

  private final List<Letter> letters = new ArrayList<>();

  void post(int robot, String topic, String text) {
    letters.add(new Letter(robot, topic, text));
  }

  boolean isEmpty() {
    return letters.isEmpty();
  }

  void moveTo(Wire.Writer out) {
    out.number(letters.size());
    for (Letter letter : letters) {
      out.number(letter.robot);
      out.text(letter.topic);
      out.text(letter.text);
    }
    letters.clear();
  }
}
