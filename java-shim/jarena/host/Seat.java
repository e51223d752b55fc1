package jarena.host;

import jarena.runtime.Meter;
import java.io.IOException;
import java.util.Random;
import java.util.SplittableRandom;
import jdk.internal.misc.Unsafe;

/** One robot's place in a battle, with all that the host keeps for it. */
public final class Seat {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();
  private static final long THREAD_ID = MEMORY.objectFieldOffset(Thread.class, "tid");

  /** Robots run one at a time, so this needs no thread-local. */
  private static Seat running;

  final Battle battle;
  final int index;
  final Entry entry;

  public final Taken taken = new Taken();
  final Console out = new Console();
  final ConsoleText console = new ConsoleText(this);
  final Incidents incidents = new Incidents(this);
  final DataFolder folder = new DataFolder(this);
  final Radio radio = new Radio(this);

  /** Null unless the battle collects painting, and once the robot is released. */
  Easel easel;

  // Null once the robot is released, and always for an outside robot.
  RobotLoader loader;
  Peer peer;
  private Crew crew;

  /** Where its part of the turn buffer starts. */
  final int block;

  /** Whether it sits out the remaining rounds. */
  boolean banned;

  private final Random random;
  private final Random secondStream;
  private final Clock clock;
  private final Budget budget;
  private RobotThread thread;
  private boolean stopped;
  private boolean penalised;
  private boolean repeats = true;
  private int reply;
  private int wokenOn;
  private Boolean needsOnlyEvents;
  private int hashes;
  private int threadNames;
  private long threadIds;
  private long logRecords;
  private boolean waits;

  Seat(Battle battle, int index, Entry entry, long seed) {
    this.battle = battle;
    this.index = index;
    this.entry = entry;
    block = TurnBuffer.blockOf(index);
    random = new Random(seed);
    secondStream = new Random(new SplittableRandom(seed).nextLong());
    clock = new Clock(secondStream);
    hashes = secondStream.nextInt();
    budget = new Budget(battle.workLimit);
    easel = battle.paints && !entry.isOutside() ? new Easel(this) : null;
    if (!entry.isOutside()) {
      peer = new Peer(this);
    }
  }

  /** Returns the robot whose code is running. */
  public static Seat running() {
    return running;
  }

  /** Returns the robot's own random stream. */
  public Random random() {
    return random;
  }

  /** Returns the loader of the robot's own classes. */
  public RobotLoader loader() {
    return loader;
  }

  /** Returns the robot's data folder. */
  public DataFolder folder() {
    return folder;
  }

  /** Returns the checks of the machine that the battle is played on. */
  public Faults faults() {
    return battle.faults;
  }

  /** Returns the stream for the sources of chance that the first does not serve. */
  public Random secondStream() {
    return secondStream;
  }

  /** Returns the robot's own clock. */
  public Clock clock() {
    return clock;
  }

  /** Returns the robot's threads in this round. */
  public Crew crew() {
    return crew;
  }

  /** Returns a number that none of the robot's unnamed threads has had. */
  public int nextThreadNumber() {
    return threadNames++;
  }

  /** Gives a new thread an id that depends on no other robot, and that no other thread has. */
  public void number(Thread thread) {
    MEMORY.putLong(thread, THREAD_ID, (index + 1L) * 1_000_000_000_000L + ++threadIds);
  }

  /** Returns a number that none of the robot's log records has had. */
  public long nextLogNumber() {
    return logRecords++;
  }

  /** Returns a number that none of the robot's objects has had for its identity hash. */
  int nextHashNumber() {
    return hashes++;
  }

  /** Marks the battle as one that may go differently in another run. The first reason is kept. */
  public void mayNotRepeat(String deed) {
    if (repeats) {
      repeats = false;
      incidents.report("not_repeatable", "The battle may not repeat, because it " + deed + ".");
    }
  }

  /** Returns the error that ends a robot whose fuel has run out, and reports the first. */
  public Error outOfFuel() {
    if (!stopped) {
      stopped = true;
      drain();
      budget.distrust();
      incidents.ranAway();
    }
    return stop();
  }

  /** Gives the battle up after a failed allocation, and returns the error that ends the robot. */
  public Error outOfMemory() {
    battle.giveUp(Offence.FILLED_HEAP, this);
    return stop();
  }

  /** Runs before the robot opens a file or a zip stream. Gives the battle up if too many are. */
  public void openHandle() {
    taken.handles++;
    if (Handles.areTooMany(battle.handleLimit)) {
      battle.giveUp(Offence.KEPT_HANDLES, this);
      throw stop();
    }
  }

  /** Notes that the robot can wait in real time. Its turns are then timed by the clock. */
  public void mayWait() {
    waits = true;
    showRunning();
  }

  void showRunning() {
    battle.showRunning(waits ? index + Battle.WAITING : index);
  }

  /** Makes this battle the worker's last. */
  public void retireWorker() {
    battle.retiresWorker = true;
  }

  /** Notes that one of the JDK's classes failed to start, which the JVM remembers for good. */
  public void brokeJdkClass() {
    battle.faults.requireDescriptor();
    retireWorker();
    mayNotRepeat("used a part of Java that cannot start on this machine");
  }

  /** Penalises the robot for something that it tried to do, and returns what it must be thrown. */
  public SecurityException forbid(String act) {
    if (!penalised) {
      ban();
      incidents.forbidden(act);
    }
    return new SecurityException("A robot may not " + act);
  }

  /** Returns an error after which none of the robot's code runs in this round. */
  Error stop() {
    stopped = true;
    Meter.fuel = -1;
    return Stop.INSTANCE;
  }

  boolean isStopped() {
    return stopped;
  }

  void startRound() {
    if (entry.isOutside()) {
      // Java is then not called for its sake, and gets none of its events.
      TurnBuffer.put(block + TurnBuffer.REPLY, Doze.NEXT_ROUND << TurnBuffer.DOZE_SHIFT);
      return;
    }
    if (peer == null) {
      sendOff();
      return;
    }
    if (loader == null) {
      // This reads the robot's classes, so a stall in it is the robot's.
      battle.showRunning(index);
      loader = battle.loaders.lend(entry, battle.reusesClasses);
    }
    budget.startRound();
    if (easel != null) {
      easel.startRound();
    }
    stopped = false;
    penalised = false;
    radio.reset();
    thread = new RobotThread(entry.name(), new Life(this));
    number(thread.thread);
    crew = new Crew(this, thread);
    thread.thread.start();
    wake();
  }

  void wake() {
    if (thread == null || TurnBuffer.is(block + TurnBuffer.LIES_IN)) {
      return;
    }
    running = this;
    out.becomeStandard();
    reply = 0;
    int turn = TurnBuffer.whole(TurnBuffer.TURN);
    int turns = Math.max(1, turn - wokenOn);
    wokenOn = turn;
    showRunning();
    Meter.fuel = budget.startTurn(turns);
    clock.startTurn(turns);
    boolean paused = thread.resume();
    if ((!paused || crew.isBusy()) && !crew.finishTurn(paused)) {
      thread = null;
      crew = null;
      doze(Doze.NEXT_ROUND);
    }
    clock.endTurn();
    budget.endTurn(Meter.fuel);
    TurnBuffer.put(block + TurnBuffer.REPLY, reply);
    if (easel != null) {
      easel.endTurn();
    }
    console.endTurn();
    running = null;
  }

  /** Takes the robot out of the battle at once, without running any more of its code. */
  void sendOff() {
    release();
    TurnBuffer.put(block + TurnBuffer.REPLY, TurnBuffer.DRAINED | TurnBuffer.PENALISED);
  }

  /** Lets go of all the robot's objects. */
  void release() {
    running = null;
    thread = null;
    crew = null;
    loader = null;
    peer = null;
    easel = null;
    radio.reset();
  }

  /** Ends the robot's turn, and returns when the next one has been played. */
  void sleep() {
    thread.endTurn();
  }

  /** Tells the engine what the robot waits for. Other threads would need every turn. */
  void doze(int until) {
    if (crew == null || !crew.isBusy()) {
      reply = reply & ((1 << TurnBuffer.DOZE_SHIFT) - 1) | until << TurnBuffer.DOZE_SHIFT;
    }
  }

  /** Tells whether a turn without events means nothing to a robot of this class. */
  boolean needsOnlyEvents(Class<?> robot) {
    if (needsOnlyEvents == null) {
      needsOnlyEvents =
          battle.allowsDozing() && easel == null && Doze.ignoresStatus(robot, entry.code());
    }
    return needsOnlyEvents;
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
    if (loader != null && loader.startedRefusedClass()) {
      retireWorker();
    }
    if (loader != null && !banned) {
      battle.loaders.takeBack(loader);
    }
    release();
    folder.closeStreams();
  }
}
