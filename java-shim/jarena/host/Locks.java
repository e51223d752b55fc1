package jarena.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One robot's monitors. They bind only its own threads, so locking an object that all robots share,
 * such as a string constant, cannot hold up an opponent.
 */
public final class Locks {
  private record Waiter(Strand strand, Object lock) {}

  private final Crew crew;
  private final List<Waiter> waiters = new ArrayList<>();

  Locks(Crew crew) {
    this.crew = crew;
  }

  /** Takes a lock, waiting for it if need be. */
  public void enter(Object lock) {
    Objects.requireNonNull(lock);
    if (crew.isBusy()) {
      awaitFree(lock);
    }
    crew.current().held.add(lock);
  }

  private void awaitFree(Object lock) {
    Strand asker = crew.current();
    if (crew.isTaken(lock, asker)) {
      crew.await(() -> !crew.isTaken(lock, asker), Clock.NEVER);
    }
  }

  /** Undoes the latest entry to a lock. Compilers retry an exit that throws, so this never does. */
  public void exit(Object lock) {
    int place = crew.current().placeOf(lock);
    if (place >= 0) {
      crew.current().held.remove(place);
    }
  }

  /** Tells whether the running thread holds the lock. */
  public boolean holds(Object lock) {
    return crew.current().placeOf(Objects.requireNonNull(lock)) >= 0;
  }

  private void require(Object lock) {
    if (!holds(lock)) {
      throw new IllegalMonitorStateException("current thread is not owner");
    }
  }

  /** Gives up the lock until a signal, an interrupt or the end of the time. */
  public void await(Object lock, long nanos) throws InterruptedException {
    require(lock);
    Waiter waiter = new Waiter(crew.current(), lock);
    List<Object> held = waiter.strand.held;
    List<Object> before = new ArrayList<>(held);
    held.removeIf(other -> other == lock);
    waiters.add(waiter);
    try {
      crew.awaitInterruptibly(() -> waiters.stream().noneMatch(other -> other == waiter), nanos);
    } catch (InterruptedException e) {
      retake(waiter, before);
      throw e;
    }
    retake(waiter, before);
  }

  private void retake(Waiter waiter, List<Object> held) {
    waiters.removeIf(other -> other == waiter);
    awaitFree(waiter.lock);
    waiter.strand.held.clear();
    waiter.strand.held.addAll(held);
  }

  /** Wakes the threads that have waited longest on the lock. */
  public void signal(Object lock, int most) {
    require(lock);
    int left = most;
    for (var each = waiters.iterator(); left > 0 && each.hasNext(); ) {
      if (each.next().lock == lock) {
        each.remove();
        left--;
      }
    }
  }
}
