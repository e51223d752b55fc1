package jarena.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import jdk.internal.misc.Unsafe;

/** The robots of one battle, and the settings that they can ask for. */
final class Battle {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();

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
  final Heap heap = new Heap();

  /** Each robot's real name, followed by its hidden one. */
  final String[] names;

  private final boolean hasTeams;
  private final long runningAddress;
  private final Eviction[] evictions;
  private int evictionsLeft;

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
    evictions = new Eviction[in.number()];
    for (; evictionsLeft < evictions.length; evictionsLeft++) {
      evictions[evictionsLeft] = new Eviction(in.number(), in.number(), in.number());
    }
    data = new DataStore(Path.of(in.text()));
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
  }

  void wake() {
    if (evictionsLeft > 0) {
      evict();
    }
    boolean starting = !TurnBuffer.is(TurnBuffer.TURN);
    if (hasTeams && !starting) {
      for (int place = 0; place < seats.length; place++) {
        seatAt(place, TurnBuffer.SCANS).radio.transmit();
      }
    }
    for (int place = 0; place < seats.length && !heap.isFull(); place++) {
      Seat seat = seatAt(place, TurnBuffer.WAKES);
      if (starting) {
        seat.startRound();
      } else {
        seat.wake();
      }
      // Up to an eviction, the battle repeats turns that have already been reported.
      if (evictionsLeft == 0) {
        heap.check();
      }
    }
    showRunning(-1);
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
