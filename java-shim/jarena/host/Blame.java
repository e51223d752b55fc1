package jarena.host;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds the robot that is guilty of an offence. What each holds is measured by letting go of one
 * after another. A lambda cannot be linked on a full heap, so there is none here.
 */
final class Blame {
  static final int NOBODY = -1;

  /** The garbage in a turn that costs the collector as much as a robot's share of the heap. */
  private static final double HEAVY_TURN_BYTES = 4 << 20;

  private Blame() {}

  /** Takes the robot whose allocation failed, if one did. */
  static int forHeap(Seat[] seats, Seat failed) {
    long cached = Heap.alive();
    Heap.emptyCaches();
    cached -= Heap.alive();
    // That robot had taken, or wanted, all that is free now.
    long free = Heap.free() - cached;
    long[] held = shares(seats, Offence.FILLED_HEAP);
    if (failed != null) {
      held[failed.index] += free;
    }
    int holder = largest(held);
    long left = Heap.alive() + cached;
    if (held[holder] >= left) {
      return holder;
    }
    List<Seat> suspects = new ArrayList<>();
    for (Seat seat : seats) {
      if (seat.taken.allocated + codeSize(seat) >= left / 2) {
        suspects.add(seat);
      }
    }
    return onlyOneThatLeft(suspects, left / 4);
  }

  /** Takes the robot that was stopped as it opened one more. */
  static int forHandles(Seat[] seats, Seat stopped) {
    int before = Handles.lastAlive;
    Heap.emptyCaches();
    // That robot has lost those that only its local variables held.
    int lost = before - Handles.alive();
    long[] held = shares(seats, Offence.KEPT_HANDLES);
    held[stopped.index] += lost;
    int holder = largest(held);
    int left = Handles.alive();
    if (held[holder] >= left) {
      return holder;
    }
    List<Seat> suspects = new ArrayList<>();
    for (Seat seat : seats) {
      if (seat.taken.handles >= left / 2) {
        suspects.add(seat);
      }
    }
    return onlyOneThatLeft(suspects, Taken.ANY_AMOUNT);
  }

  /** The collector's time grows with what robots keep, and with how often they set it off. */
  static int forCollector(Seat[] seats, long heapLimit, long turns) {
    long[] load = shares(seats, Offence.SLOWED_COLLECTOR);
    double share = (double) heapLimit / seats.length;
    for (Seat seat : seats) {
      load[seat.index] += (long) (share * seat.taken.allocated / turns / HEAVY_TURN_BYTES);
    }
    return largest(load);
  }

  private static long codeSize(Seat seat) {
    return seat.entry.isOutside() ? 0 : seat.entry.code().size();
  }

  private static long[] shares(Seat[] seats, Offence offence) {
    long[] held = new long[seats.length];
    long before = measure(offence);
    for (Seat seat : seats) {
      if (!seat.entry.isOutside()) {
        seat.release();
        long after = measure(offence);
        held[seat.index] = before - after;
        before = after;
      }
    }
    return held;
  }

  private static long measure(Offence offence) {
    return offence == Offence.KEPT_HANDLES ? Handles.alive() : Heap.alive();
  }

  private static int largest(long[] values) {
    int place = 0;
    for (int i = 1; i < values.length; i++) {
      place = values[i] > values[place] ? i : place;
    }
    return place;
  }

  /**
   * Of the robots that have taken enough, returns the only one, or the only one that is known to
   * have left this much with the JVM. Robots of one package count as one.
   */
  private static int onlyOneThatLeft(List<Seat> suspects, long bytes) {
    if (suspects.size() == 1) {
      return suspects.getFirst().index;
    }
    Seat found = null;
    for (Seat seat : suspects) {
      if (seat.taken.leftovers + codeSize(seat) >= bytes) {
        if (found != null && found.entry.code() != seat.entry.code()) {
          return NOBODY;
        }
        found = found == null || seat.taken.allocated > found.taken.allocated ? seat : found;
      }
    }
    return found == null ? NOBODY : found.index;
  }
}
