package jarena.host;

import java.io.IOException;
import java.util.Random;

/** One robot's place in a battle, with all that the host keeps for it. */
public final class Seat {
  /** Robots run one at a time, so this needs no thread-local. */
  private static Seat running;

  final Battle battle;
  final int index;
  final Entry entry;
  final RobotLoader loader;
  final ConsoleText console = new ConsoleText(this);
  final Incidents incidents = new Incidents(this);
  final DataFolder folder = new DataFolder(this);
  final Radio radio = new Radio(this);
  final Peer peer;

  /** Where its part of the turn buffer starts. */
  final int block;

  /** Whether it sits out the remaining rounds. */
  boolean banned;

  private final Random random;
  private RobotThread thread;
  private boolean penalised;
  private int reply;

  Seat(Battle battle, int index, Entry entry, long seed) {
    this.battle = battle;
    this.index = index;
    this.entry = entry;
    block = TurnBuffer.blockOf(index);
    random = new Random(seed);
    loader = new RobotLoader(entry.code());
    peer = new Peer(this);
  }

  /** Returns the robot whose code is running. */
  public static Seat running() {
    return running;
  }

  /** Returns the robot's own random stream. */
  public Random random() {
    return random;
  }

  void startRound() {
    penalised = false;
    radio.reset();
    thread = new RobotThread(entry.name(), new Life(this));
    wake();
  }

  void wake() {
    if (thread == null) {
      return;
    }
    running = this;
    reply = 0;
    if (!thread.resume()) {
      thread = null;
    }
    TurnBuffer.put(block + TurnBuffer.REPLY, reply);
    console.endTurn();
    running = null;
  }

  /** Ends the robot's turn, and returns when the next one has been played. */
  void sleep() {
    thread.endTurn();
  }

  boolean isOwnThread() {
    return thread != null && thread.isCurrent();
  }

  boolean isPlaying() {
    return thread != null;
  }

  boolean isAlive() {
    return !penalised && TurnBuffer.is(block + TurnBuffer.ALIVE);
  }

  boolean isWinner() {
    return TurnBuffer.is(block + TurnBuffer.WINNER);
  }

  void send(Orders orders) {
    int kept = reply & (TurnBuffer.DRAINED | TurnBuffer.PENALISED | TurnBuffer.REFUSED);
    reply = kept | orders.write(block + TurnBuffer.REPLY);
    radio.commit();
  }

  void refuse() {
    reply |= TurnBuffer.REFUSED;
  }

  /** Takes the robot's energy for the rest of the round. */
  void drain() {
    reply |= TurnBuffer.DRAINED;
    // The engine drains before it takes in orders, so those already sent are stopped here.
    Orders.immobilise(block + TurnBuffer.REPLY);
  }

  /** Kills the robot without points, and keeps it and its copies out of later rounds. */
  void ban() {
    drain();
    reply |= TurnBuffer.PENALISED;
    penalised = true;
    for (Seat other : battle.seats) {
      other.banned |=
          other.entry.code() == entry.code() && other.entry.className().equals(entry.className());
    }
  }

  void leave() throws IOException {
    thread = null;
    folder.closeStreams();
  }
}
