package jarena.host.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One robot's monitors. They bind only its own threads, so locking an object that all robots share,
 * such as a string constant, cannot hold up an opponent.
 */
public final class Locks {
  private record Waiter(ScheduledThread scheduled, Object lock) {}

  private final RobotScheduler scheduler;
  private final List<Waiter> waiters = new ArrayList<>();

  Locks(RobotScheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Takes a lock, waiting for it if need be. */
  public void enter(Object lock) {
    Objects.requireNonNull(lock);
    if (scheduler.isBusy()) {
      awaitFree(lock);
    }
    scheduler.current().held.add(lock);
  }

  private void awaitFree(Object lock) {
    ScheduledThread asker = scheduler.current();
    if (scheduler.isTaken(lock, asker)) {
      scheduler.await(() -> !scheduler.isTaken(lock, asker), Clock.NEVER);
    }
  }

  /** Undoes the latest entry to a lock. Compilers retry an exit that throws, so this never does. */
  public void exit(Object lock) {
    int place = scheduler.current().placeOf(lock);
    if (place >= 0) {
      scheduler.current().held.remove(place);
    }
  }

  /** Tells whether the running thread holds the lock. */
  public boolean holds(Object lock) {
    return scheduler.current().placeOf(Objects.requireNonNull(lock)) >= 0;
  }

  private void require(Object lock) {
    if (!holds(lock)) {
      throw new IllegalMonitorStateException("current thread is not owner");
    }
  }

  /** Gives up the lock until a signal, an interrupt or the end of the time. */
  public void await(Object lock, long nanos) throws InterruptedException {
    require(lock);
    Waiter waiter = new Waiter(scheduler.current(), lock);
    List<Object> held = waiter.scheduled.held;
    List<Object> before = new ArrayList<>(held);
    held.removeIf(other -> other == lock);
    waiters.add(waiter);
    try {
      scheduler.awaitInterruptibly(
          () -> waiters.stream().noneMatch(other -> other == waiter), nanos);
    } catch (InterruptedException e) {
      retake(waiter, before);
      throw e;
    }
    retake(waiter, before);
  }

  private void retake(Waiter waiter, List<Object> held) {
    waiters.removeIf(other -> other == waiter);
    awaitFree(waiter.lock);
    waiter.scheduled.held.clear();
    waiter.scheduled.held.addAll(held);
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
