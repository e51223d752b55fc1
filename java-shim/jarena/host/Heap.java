package jarena.host;

import java.lang.ref.WeakReference;

/**
 * Watches the heap that a battle's robots share. When it fills, the battle is given up, and the
 * engine plays it again without the robot that is to blame. So no other robot ever meets a failed
 * allocation that was not its own fault.
 */
final class Heap {
  private static final Runtime RUNTIME = Runtime.getRuntime();
  private static final long MAX_LEFTOVERS = 96 << 20;
  private static final long LIMIT = RUNTIME.maxMemory() / 4 * 3;

  /** Cleared by any collection, so that most turns need not ask how full the heap is. */
  private WeakReference<Object> canary = new WeakReference<>(new Object());

  private static long aliveBetweenBattles;

  private boolean full;
  private Seat failed;

  /** Between battles, frees old robots and their classes before they make the heap grow. */
  static void tidy() {
    if (used() > aliveBetweenBattles + MAX_LEFTOVERS) {
      aliveBetweenBattles = alive();
    }
  }

  boolean isFull() {
    return full;
  }

  void check() {
    if (canary.refersTo(null)) {
      full |= used() > LIMIT && alive() > LIMIT;
      canary = full ? canary : new WeakReference<>(new Object());
    }
  }

  /** Notes a failed allocation, by a robot or, with null, by the host. */
  void exhaustedBy(Seat seat) {
    if (!full) {
      full = true;
      failed = seat;
    }
  }

  /** Returns the robot that keeps the most alive, found by letting go of one after another. */
  int blame(Seat[] seats) {
    long before = alive();
    // A robot whose allocation failed had taken, or wanted, all that is free now.
    long free = RUNTIME.maxMemory() - before;
    long most = Long.MIN_VALUE;
    int guilty = 0;
    for (Seat seat : seats) {
      if (seat.entry.isOutside()) {
        continue;
      }
      seat.release();
      long after = alive();
      long held = before - after + (seat == failed ? free : 0);
      if (held > most) {
        most = held;
        guilty = seat.index;
      }
      before = after;
    }
    return guilty;
  }

  private static long used() {
    return RUNTIME.totalMemory() - RUNTIME.freeMemory();
  }

  private static long alive() {
    System.gc();
    return used();
  }
}
