package jarena.host;

/** Finds the robot that holds the most of something, by letting go of one robot after another. */
final class Blame {
  static final int NOBODY = -1;

  private Blame() {}

  /** Takes the robot whose allocation failed, if one did. */
  static int forHeap(Seat[] seats, Seat failed) {
    Heap.emptyCaches();
    // That robot had taken, or wanted, all that is free now.
    long free = Heap.free();
    long[] held = shares(seats, Offence.FILLED_HEAP);
    if (failed != null) {
      held[failed.index] += free;
    }
    int holder = largest(held);
    long left = Heap.alive();
    return held[holder] >= left ? holder : onlyOneThatLeft(seats, left / 4);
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
    return held[holder] >= Handles.alive() ? holder : NOBODY;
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

  /** A lambda would have to be linked on a full heap. */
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

  /** Returns the robot that can have left this much in the JVM, unless another package can too. */
  private static int onlyOneThatLeft(Seat[] seats, long bytes) {
    Seat found = null;
    for (Seat seat : seats) {
      if (!seat.entry.isOutside() && seat.leftovers() + seat.entry.code().size() >= bytes) {
        if (found != null && found.entry.code() != seat.entry.code()) {
          return NOBODY;
        }
        found = found == null || seat.leftovers() > found.leftovers() ? seat : found;
      }
    }
    return found == null ? NOBODY : found.index;
  }
}
