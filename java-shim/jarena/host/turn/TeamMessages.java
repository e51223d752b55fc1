package jarena.host.turn;

import jarena.host.RobotContext;
import jarena.runtime.SerialGuard;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import robocode.MessageEvent;

/**
 * The messages that one robot sends to its team and gets from it. They travel serialised, because
 * each robot has its own classes.
 */
public final class TeamMessages {
  private static final int MAX_BYTES = 32_768;

  /** A serialised message. A null address means every teammate. */
  private record Message(String sender, String address, byte[] content) {}

  private final RobotContext context;
  private final List<Message> unsent = new ArrayList<>();

  /**
   * The messages that went with the robot's latest commands. They go out on every turn until it
   * sends new commands.
   */
  private final List<Message> outgoing = new ArrayList<>();

  private final List<Message> incoming = new ArrayList<>();

  public TeamMessages(RobotContext context) {
    this.context = context;
  }

  private boolean isOnSide(RobotContext other) {
    return other == context
        || (context.setup.inTeam() && other.setup.team() == context.setup.team());
  }

  boolean isOnSide(String name) {
    for (RobotContext other : context.battle.contexts) {
      if (isOnSide(other) && other.setup.name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  String[] teammates() {
    if (!context.setup.inTeam()) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (RobotContext other : context.battle.contexts) {
      if (other != context && isOnSide(other)) {
        names.add(other.setup.name());
      }
    }
    return names.toArray(new String[0]);
  }

  void send(String address, Serializable message) throws IOException {
    if (!context.setup.teamRobot()) {
      throw new IOException("Only a team robot can send a message.");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(message);
    } catch (IOException e) {
      context.console.notice("A message was not sent: " + e);
      throw e;
    }
    if (bytes.size() > MAX_BYTES) {
      throw new IOException("A message of " + bytes.size() + " bytes is over " + MAX_BYTES + ".");
    }
    if (context.setup.inTeam()) {
      unsent.add(new Message(context.setup.name(), address, bytes.toByteArray()));
    }
  }

  /** Attaches the messages written in this turn to the commands that are being sent. */
  public void commit() {
    if (!outgoing.isEmpty() || !unsent.isEmpty()) {
      outgoing.clear();
      outgoing.addAll(unsent);
    }
  }

  /** Copies the outgoing messages to the living teammates that they are addressed to. */
  public void transmit() {
    if (outgoing.isEmpty() || !context.isAlive()) {
      return;
    }
    for (RobotContext other : context.battle.contexts) {
      if (isOnSide(other) && other.isAlive() && other.isPlaying() && other.setup.teamRobot()) {
        for (Message message : outgoing) {
          // A name starts with the class name, so this covers both kinds of address.
          String address = message.address;
          if (address == null ? other != context : other.setup.name().startsWith(address)) {
            other.messages.incoming.add(message);
          }
        }
      }
    }
  }

  void receive(EventQueue events) {
    if (unsent.isEmpty() && incoming.isEmpty()) {
      return;
    }
    Message[] received = incoming.toArray(new Message[0]);
    discard();
    for (Message message : received) {
      try (ObjectInputStream in = new OwnClasses(new ByteArrayInputStream(message.content))) {
        Serializable content = (Serializable) in.readObject();
        events.add(new MessageEvent(message.sender, content), EventKind.MESSAGE);
      } catch (IOException | ClassNotFoundException e) {
        context.console.notice("A message from " + message.sender + " was lost: " + e);
      }
    }
  }

  void discard() {
    unsent.clear();
    incoming.clear();
  }

  public void reset() {
    discard();
    outgoing.clear();
  }

  private final class OwnClasses extends ObjectInputStream {
    OwnClasses(InputStream in) throws IOException {
      super(in);
      setObjectInputFilter(SerialGuard.FILTER);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
      Class<?> primitive = Class.forPrimitiveName(type.getName());
      return primitive != null ? primitive : Class.forName(type.getName(), false, context.loader);
    }
  }
}
