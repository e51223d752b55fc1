package jarena.host;

import jarena.runtime.Meter;
import jarena.runtime.Traces;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A robot's threads in one round. One runs at a time, until it waits or has done a slice of work.
 * The others get a slice each, oldest first, whenever the main thread gives way or ends its turn.
 */
public final class Crew {
  /** How many threads a robot may have beside its main one. */
  public static final int MAX_HELPERS = 5;

  private static final long SLICE = Clock.MILLISECOND;
  private static final int SWITCH_COST = 5_000;
  private static final int START_COST = 50_000;

  /** The work that a real millisecond of waiting for the JDK counts for. */
  private static final int IDLE_COST = 10_000_000;

  /** How many milliseconds of a round a robot can wait unawares for the JVM's own threads. */
  private static final int FREE_WAITS = 500;

  private final Seat seat;
  private final Clock clock;
  private final Strand main;
  private final List<Strand> helpers = new ArrayList<>();
  private final Locks locks = new Locks(this);
  private Set<Thread> started;
  private Strand current;
  private boolean busy;
  private long sliceEnd;
  private int freeWaits = FREE_WAITS;

  Crew(Seat seat, RobotThread thread) {
    this.seat = seat;
    clock = seat.clock();
    main = new Strand(thread, thread.thread);
    current = main;
  }

  /** Returns the robot's locks. */
  public Locks locks() {
    return locks;
  }

  Strand current() {
    return current;
  }

  /** Tells whether there is more to a turn than one run of the main thread. */
  boolean isBusy() {
    return busy;
  }

  /** Plays the turn on from the main thread's first pause. Returns false if its round is over. */
  boolean finishTurn(boolean paused) {
    while (!main.hasEnded()) {
      boolean turnOver = paused && main.awaited == null;
      boolean helped = runHelpers();
      if (seat.isStopped()) {
        return false;
      }
      if (turnOver) {
        busy = !helpers.isEmpty();
        sliceEnd = clock.now() + Clock.MILLISECOND + SLICE;
        return true;
      }
      if (main.isReady(clock.now())) {
        paused = run(main);
      } else if (!helped) {
        idle();
      }
    }
    return false;
  }

  private boolean runHelpers() {
    boolean any = false;
    for (Strand helper : helpers.toArray(new Strand[0])) {
      if (!seat.isStopped() && helper.isReady(clock.now())) {
        run(helper);
        any = true;
      }
      if (helper.hasEnded()) {
        helpers.remove(helper);
      }
    }
    return any;
  }

  private boolean run(Strand strand) {
    current = strand;
    sliceEnd = clock.now() + SLICE;
    boolean paused = strand.runner.resume();
    current = main;
    if (!paused && strand.isWokenFromOutside() && !waitsForTheJvm()) {
      waitsForTheJdk();
    } else if (!paused && strand.waitsOnMonitor()) {
      // The monitor keeps the thread, even after its round.
      seat.taken.leaveBehind(Taken.ANY_AMOUNT);
    }
    return paused;
  }

  /** Lets time pass when no thread can run. */
  private void idle() {
    long next = deadlineOf(main);
    boolean outside = main.isWokenFromOutside();
    for (Strand helper : helpers) {
      next = Math.min(next, deadlineOf(helper));
      outside |= helper.isWokenFromOutside();
    }
    if (waitsForTheJvm()) {
      freeWaits--;
      waitInRealTime();
    } else if (outside) {
      waitsForTheJdk();
      waitInRealTime();
      if ((Meter.fuel -= IDLE_COST) < 0) {
        seat.outOfFuel();
      }
    } else if (next != Clock.NEVER) {
      clock.skipTo(next);
    } else if (!main.isReady(clock.now())) {
      stuck();
    }
  }

  private static long deadlineOf(Strand strand) {
    return strand.awaited == null ? Clock.NEVER : strand.deadline;
  }

  /** Without other threads of the robot's, a lock can be taken only by one such as the cleaner. */
  private boolean waitsForTheJvm() {
    return helpers.isEmpty() && freeWaits > 0 && main.isBlocked();
  }

  private void waitInRealTime() {
    seat.battle.showRunning(seat.index + Battle.WAITING);
    LockSupport.parkNanos(Clock.MILLISECOND);
    seat.showRunning();
  }

  private void waitsForTheJdk() {
    // A timer keeps the thread that waits for it.
    seat.taken.leaveBehind(Taken.ANY_AMOUNT);
    seat.mayNotRepeat("waited for a real timer or lock inside the JDK");
  }

  private Error stuck() {
    seat.taken.leaveBehind(main.waitsOnMonitor() ? Taken.ANY_AMOUNT : 0);
    seat.drain();
    seat.incidents.report(
        "runaway", "It waited for something that cannot happen, and was disabled for the round.");
    return seat.stop();
  }

  /** Runs the other threads until the condition holds or the time has passed. */
  void await(BooleanSupplier condition, long nanos) {
    Meter.spend(SWITCH_COST);
    Strand waiter = current;
    waiter.awaited = condition;
    waiter.deadline = clock.after(nanos);
    busy = true;
    boolean paused = waiter.runner.pause();
    waiter.awaited = null;
    // In a static initialiser no other thread can run, so only time can end the wait.
    if (!paused && !condition.getAsBoolean()) {
      if (waiter.deadline == Clock.NEVER) {
        throw stuck();
      }
      clock.skipTo(waiter.deadline);
    }
  }

  /** Waits as {@code await} does, or until the thread is interrupted. */
  public void awaitInterruptibly(BooleanSupplier condition, long nanos)
      throws InterruptedException {
    Strand waiter = current;
    await(() -> waiter.isInterrupted() || condition.getAsBoolean(), nanos);
    if (!condition.getAsBoolean() && Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** Lets the other threads run. */
  public void giveWay() {
    if (!helpers.isEmpty()) {
      sliceEnd = clock.now() + SLICE;
      await(() -> true, 0);
    }
  }

  /** Lets the other threads run if this one has had its slice. */
  public void share() {
    if (busy && clock.now() > sliceEnd) {
      giveWay();
    }
  }

  /** Runs a thread that the robot made. */
  public void start(Thread face) {
    if (hasStarted(face)) {
      throw new IllegalThreadStateException();
    }
    if (helpers.size() == MAX_HELPERS) {
      throw seat.forbid("run more than " + MAX_HELPERS + " threads of its own at once");
    }
    if (started == null) {
      started = Collections.newSetFromMap(new IdentityHashMap<>());
    }
    started.add(face);
    enlist(face.getName(), face, face).start();
  }

  /** Returns a thread for the JDK to start, or null if the robot has all that it may. */
  public Thread newPoolThread(Runnable work) {
    return helpers.size() == MAX_HELPERS ? null : enlist("pool-thread", work, null);
  }

  private Thread enlist(String name, Runnable work, Thread face) {
    Meter.spend(START_COST);
    RobotThread runner = new RobotThread(name, () -> perform(work));
    seat.number(runner.thread);
    helpers.add(new Strand(runner, face == null ? runner.thread : face));
    busy = true;
    sliceEnd = clock.now() + SLICE;
    return runner.thread;
  }

  private void perform(Runnable work) {
    try {
      work.run();
    } catch (OutOfMemoryError e) {
      seat.outOfMemory();
    } catch (Throwable failure) {
      if (!seat.isStopped()) {
        Traces.caught(failure);
        String type = failure.getClass().getName();
        seat.incidents.reportOnce("exception", "A thread that it started threw " + type + ".");
      }
    }
  }

  /** Tells whether the thread has been started in this round. */
  public boolean hasStarted(Thread face) {
    return face.isVirtual() || started != null && started.contains(face);
  }

  /** Returns the running thread as the robot knows it. */
  public Thread currentFace() {
    return current.face;
  }

  /** Returns the thread that runs in place of this one, or this one if none does. */
  public Thread behind(Thread face) {
    for (Strand helper : helpers) {
      if (helper.face == face) {
        return helper.runner.thread;
      }
    }
    return face;
  }

  /** Tells whether a thread other than the given one holds the lock. */
  boolean isTaken(Object lock, Strand asker) {
    for (Strand helper : helpers) {
      if (helper != asker && helper.placeOf(lock) >= 0) {
        return true;
      }
    }
    return main != asker && main.placeOf(lock) >= 0;
  }
}
