package jarena.host;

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

/** One robot's link to its team. Messages travel serialised, as each robot has its own classes. */
final class Radio {
  private static final int MAX_BYTES = 32_768;

  /** A null address means every teammate. */
  private record Message(String sender, String address, byte[] content) {}

  private final Seat seat;
  private final List<Message> drafts = new ArrayList<>();

  /** Part of the robot's standing orders, so they go out every turn until it sends new ones. */
  private final List<Message> outgoing = new ArrayList<>();

  private final List<Message> incoming = new ArrayList<>();

  Radio(Seat seat) {
    this.seat = seat;
  }

  private boolean isOnSide(Seat other) {
    return other == seat || (seat.entry.inTeam() && other.entry.team() == seat.entry.team());
  }

  boolean isOnSide(String name) {
    for (Seat other : seat.battle.seats) {
      if (isOnSide(other) && other.entry.name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  String[] teammates() {
    if (!seat.entry.inTeam()) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (Seat other : seat.battle.seats) {
      if (other != seat && isOnSide(other)) {
        names.add(other.entry.name());
      }
    }
    return names.toArray(new String[0]);
  }

  void send(String address, Serializable message) throws IOException {
    if (!seat.entry.teamRobot()) {
      throw new IOException("Only a team robot can send a message.");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(message);
    } catch (IOException e) {
      seat.console.notice("A message was not sent: " + e);
      throw e;
    }
    if (bytes.size() > MAX_BYTES) {
      throw new IOException("A message of " + bytes.size() + " bytes is over " + MAX_BYTES + ".");
    }
    if (seat.entry.inTeam()) {
      drafts.add(new Message(seat.entry.name(), address, bytes.toByteArray()));
    }
  }

  /** Makes the messages written this turn part of the orders. */
  void commit() {
    if (!outgoing.isEmpty() || !drafts.isEmpty()) {
      outgoing.clear();
      outgoing.addAll(drafts);
    }
  }

  void transmit() {
    if (outgoing.isEmpty() || !seat.isAlive()) {
      return;
    }
    for (Seat other : seat.battle.seats) {
      if (isOnSide(other) && other.isAlive() && other.isPlaying() && other.entry.teamRobot()) {
        for (Message message : outgoing) {
          // A name starts with the class name, so this covers both kinds of address.
          String address = message.address;
          if (address == null ? other != seat : other.entry.name().startsWith(address)) {
            other.radio.incoming.add(message);
          }
        }
      }
    }
  }

  void receive(EventQueue events) {
    if (drafts.isEmpty() && incoming.isEmpty()) {
      return;
    }
    Message[] received = incoming.toArray(new Message[0]);
    discard();
    for (Message message : received) {
      try (ObjectInputStream in = new OwnClasses(new ByteArrayInputStream(message.content))) {
        Serializable content = (Serializable) in.readObject();
        events.add(new MessageEvent(message.sender, content), EventKind.MESSAGE);
      } catch (IOException | ClassNotFoundException e) {
        seat.console.notice("A message from " + message.sender + " was lost: " + e);
      }
    }
  }

  void discard() {
    drafts.clear();
    incoming.clear();
  }

  void reset() {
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
      return primitive != null ? primitive : Class.forName(type.getName(), false, seat.loader);
    }
  }
}
