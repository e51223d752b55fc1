package jarena.host;

import java.util.ArrayList;
import java.util.List;

/** Console text and incidents, waiting for the engine to collect them after the turn. */
public final class Outbox {
  private record Message(int robot, String topic, String text) {}

  private final List<Message> messages = new ArrayList<>();

  public void post(int robot, String topic, String text) {
    messages.add(new Message(robot, topic, text));
  }

  boolean isEmpty() {
    return messages.isEmpty();
  }

  void moveTo(Wire.Writer out) {
    out.number(messages.size());
    for (Message message : messages) {
      out.number(message.robot);
      out.text(message.topic);
      out.text(message.text);
    }
    messages.clear();
  }
}
