package jarena.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import jdk.internal.misc.Unsafe;

/** The robots of one battle, and the settings that they can ask for. */
final class Battle {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();

  /** Added to the running robot's index while it may wait, as in src/jvm/requests.rs. */
  static final int WAITING = 1 << 16;

  /** A robot that leaves the battle instead of being woken on this turn. */
  private record Eviction(int robot, int round, int turn) {}

  final int width;
  final int height;
  final int rounds;
  final int sentryBorderSize;
  final double gunCoolingRate;
  final long workLimit;
  final boolean keepsConsole;
  final boolean paints;
  final boolean reusesClasses;
  final Loaders loaders;
  final DataStore data;
  final Seat[] seats;
  final Mail mail = new Mail();
  final Faults faults;

  /** Each robot's real name, followed by its hidden one. */
  final String[] names;

  private final boolean hasTeams;
  private final long runningAddress;
  private final List<Eviction> evictions = new ArrayList<>();
  private final Heap heap;
  private final Pauses pauses;
  private int evictionsLeft;
  private long turns;

  /** How many files and zip streams may be open. */
  int handleLimit;

  /** Why the battle is given up, or null. */
  private Offence offence;

  /** The robot whose call failed, or null. */
  private Seat failed;

  /** Whether the JVM must not play another battle. */
  boolean retiresWorker;

  Battle(Wire.Reader in, Packages packages, Loaders loaders) {
    this.loaders = loaders;
    width = in.number();
    height = in.number();
    rounds = in.number();
    sentryBorderSize = in.number();
    gunCoolingRate = Double.longBitsToDouble(in.wide());
    SplittableRandom seeds = new SplittableRandom(in.wide());
    keepsConsole = in.flag();
    paints = in.flag();
    reusesClasses = in.flag();
    workLimit = in.wide();
    runningAddress = in.wide();
    heap = new Heap(in.wide(), in.wide());
    pauses = new Pauses(in.wide());
    for (int left = in.number(); left > 0; left--) {
      addEviction(in);
    }
    Path scratch = Path.of(in.text());
    faults = new Faults(this, scratch);
    data = new DataStore(scratch, faults);
    for (int left = in.number(); left > 0; left--) {
      data.keep(in.text(), in.files());
    }
    seats = new Seat[in.number()];
    names = new String[2 * seats.length];
    boolean teams = false;
    for (int index = 0; index < seats.length; index++) {
      Entry entry = Entry.read(in, packages);
      if (!entry.isOutside()) {
        data.enter(entry);
      }
      seats[index] = new Seat(this, index, entry, seeds.nextLong());
      names[2 * index] = entry.name();
      names[2 * index + 1] = "#" + index;
      teams |= entry.inTeam();
    }
    hasTeams = teams;
    handleLimit = Handles.limitFor(seats.length);
  }

  void wake() {
    turns++;
    if (evictionsLeft > 0) {
      evict();
    }
    boolean starting = !TurnBuffer.is(TurnBuffer.TURN);
    if (hasTeams && !starting) {
      for (int place = 0; place < seats.length; place++) {
        seatAt(place, TurnBuffer.SCANS).radio.transmit();
      }
    }
    for (int place = 0; place < seats.length && offence == null; place++) {
      Seat seat = seatAt(place, TurnBuffer.WAKES);
      if (starting) {
        seat.startRound();
      } else {
        seat.wake();
      }
      if (heap.wasCollected()) {
        checkHeap(seat);
      }
    }
    showRunning(-1);
  }

  private void checkHeap(Seat last) {
    last.taken.allocated += heap.allocated();
    // Up to an eviction, the battle repeats turns that have already been reported.
    boolean isNewTurn = evictionsLeft == 0;
    if (heap.ranOut()) {
      giveUp(Offence.FILLED_HEAP, last);
    } else if (isNewTurn && heap.isOverLimit()) {
      giveUp(Offence.FILLED_HEAP, null);
    } else if (pauses.areTooLong() && isNewTurn) {
      giveUp(Offence.SLOWED_COLLECTOR, null);
    }
  }

  /** Ends the battle after this robot's turn. Takes the robot whose call failed, if one did. */
  void giveUp(Offence offence, Seat failed) {
    if (this.offence == null) {
      this.offence = offence;
      this.failed = failed;
    }
  }

  /** Returns why the battle is given up, or null if it is not. */
  Offence offence() {
    return offence;
  }

  /** Returns the robot that is guilty of the offence. No robot can play on afterwards. */
  int blame() {
    showRunning(-1);
    Heap.freeSpare();
    if (offence == Offence.KEPT_HANDLES) {
      return Blame.forHandles(seats, failed);
    }
    if (offence == Offence.SLOWED_COLLECTOR) {
      return Blame.forCollector(seats, heap.limit, turns);
    }
    // With room on the heap, the robot threw the error itself or asked for the impossible.
    return failed != null && !heap.ranOut() ? failed.index : Blame.forHeap(seats, failed);
  }

  void addEviction(Wire.Reader in) {
    evictions.add(new Eviction(in.number(), in.number(), in.number()));
    evictionsLeft++;
  }

  /** Team messages reach a robot without the engine's events. */
  boolean allowsDozing() {
    return !hasTeams;
  }

  private void evict() {
    for (Eviction eviction : evictions) {
      if (eviction.round == TurnBuffer.whole(TurnBuffer.ROUND)
          && eviction.turn == TurnBuffer.whole(TurnBuffer.TURN)) {
        seats[eviction.robot].sendOff();
        evictionsLeft--;
        // What it has left with the JVM must not count against the others.
        heap.allowForLeftovers();
        handleLimit = Handles.limitFor(seats.length) + Handles.alive();
      }
    }
  }

  /** Lets the engine's watchdog see whose code is running. */
  void showRunning(int robot) {
    MEMORY.putIntOpaque(null, runningAddress, robot);
  }

  private Seat seatAt(int place, int order) {
    return seats[TurnBuffer.whole(TurnBuffer.blockOf(place) + order)];
  }

  /** Frees what the robots hold, and writes the data that is kept. */
  void end(Wire.Writer out) throws IOException {
    for (Seat seat : seats) {
      seat.leave();
    }
    data.close(out);
  }
}
