package jarena.host;

import jarena.host.console.Console;
import jarena.host.console.ConsoleText;
import jarena.host.console.Incidents;
import jarena.host.console.PaintCollector;
import jarena.host.debug.Debugger;
import jarena.host.files.DataFolder;
import jarena.host.files.MachineFaults;
import jarena.host.limits.OpenHandles;
import jarena.host.limits.Overuse;
import jarena.host.limits.ResourceUsage;
import jarena.host.limits.WorkBudget;
import jarena.host.loading.RobotLoader;
import jarena.host.profile.WorkProfile;
import jarena.host.threads.Clock;
import jarena.host.threads.RobotScheduler;
import jarena.host.threads.RobotThread;
import jarena.host.turn.Commands;
import jarena.host.turn.Peer;
import jarena.host.turn.RobotMain;
import jarena.host.turn.TeamMessages;
import jarena.host.turn.TurnBuffer;
import jarena.host.turn.TurnLayout.Block;
import jarena.host.turn.TurnLayout.Header;
import jarena.host.turn.TurnLayout.Reply;
import jarena.host.turn.TurnLayout.ReplyFlag;
import jarena.host.turn.WakeCondition;
import jarena.runtime.Meter;
import java.io.IOException;
import java.util.Random;
import java.util.SplittableRandom;
import jdk.internal.misc.Unsafe;

/**
 * All that the host keeps for one robot during a battle: its classes, threads, clock, random
 * streams, console and files. Code that a robot calls finds it with {@link #running}.
 */
public final class RobotContext {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();
  private static final long THREAD_ID = MEMORY.objectFieldOffset(Thread.class, "tid");

  /**
   * The robot whose code is running, or null. Robots run one at a time, so this needs no
   * thread-local.
   */
  private static RobotContext running;

  public final Battle battle;
  public final int index;
  public final RobotSetup setup;

  public final ResourceUsage usage = new ResourceUsage();
  public final Console out = new Console();
  public final ConsoleText console = new ConsoleText(this);
  public final Incidents incidents = new Incidents(this);
  public final DataFolder folder = new DataFolder(this);
  public final TeamMessages messages = new TeamMessages(this);

  /** Null unless the battle is profiled. */
  public final WorkProfile profile = Inspection.PROFILES ? new WorkProfile(this) : null;

  /** Null unless the battle collects debug properties, and once the robot is released. */
  public PaintCollector paintCollector;

  // Null once the robot is released, and always for an outside robot.
  public RobotLoader loader;
  public Peer peer;
  private RobotScheduler scheduler;

  /** Where its part of the turn buffer starts. */
  public final int block;

  /** Whether it sits out the remaining rounds. */
  public boolean banned;

  private final Random random;
  private final Random secondStream;
  private final Clock clock;
  private final WorkBudget budget;

  /** The fuel that was left when the robot was stopped on this turn, which takes it all away. */
  private long unspentAtStop;

  private RobotThread thread;
  private boolean stopped;
  private boolean penalised;
  private boolean repeats = true;

  /** The flags of this turn's reply. */
  private int reply;

  private int wokenOn;
  private Boolean needsOnlyEvents;
  private int hashes;
  private int threadNames;
  private long threadIds;
  private long logRecords;
  private boolean waits;

  RobotContext(Battle battle, int index, RobotSetup setup, long seed) {
    this.battle = battle;
    this.index = index;
    this.setup = setup;
    block = TurnBuffer.blockOf(index);
    random = new Random(seed);
    secondStream = new Random(new SplittableRandom(seed).nextLong());
    clock = new Clock(secondStream);
    hashes = secondStream.nextInt();
    budget = new WorkBudget(battle.workLimit);
    paintCollector = battle.keepsProperties && !setup.isOutside() ? new PaintCollector(this) : null;
    if (!setup.isOutside()) {
      peer = new Peer(this);
    }
  }

  /** Returns the robot whose code is running. */
  public static RobotContext running() {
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

  /** Returns the checks that tell a failing machine from a robot's mistake. */
  public MachineFaults faults() {
    return battle.faults;
  }

  /**
   * Returns the robot's second random stream. It seeds every generator but {@code Math.random} and
   * {@code new Random()}, so that using one does not shift the first stream.
   */
  public Random secondStream() {
    return secondStream;
  }

  /** Returns the robot's own clock. */
  public Clock clock() {
    return clock;
  }

  /** Returns the robot's threads in this round. */
  public RobotScheduler scheduler() {
    return scheduler;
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
  public void mayNotRepeat(String reason) {
    if (repeats) {
      repeats = false;
      incidents.report("not_repeatable", "The battle may not repeat, because it " + reason + ".");
    }
  }

  /** Returns the error that ends a robot whose fuel has run out, and reports the first. */
  public Error outOfFuel() {
    if (!stopped) {
      stopped = true;
      drain();
      budget.lowerLimit();
      incidents.ranAway();
    }
    return stop();
  }

  /** Stops a robot whose code has ended after it ran out of fuel, and before any test noticed. */
  public void stopIfOverdrawn() {
    if (Meter.fuel < 0) {
      outOfFuel();
    }
  }

  /** Gives the battle up after a failed allocation, and returns the error that ends the robot. */
  public Error outOfMemory() {
    battle.giveUp(Overuse.HEAP, this);
    return stop();
  }

  /** Runs before the robot opens a file or a zip stream. Gives the battle up if too many are. */
  public void openHandle() {
    usage.handles++;
    if (OpenHandles.areTooMany(battle.handleLimit)) {
      battle.giveUp(Overuse.HANDLES, this);
      throw stop();
    }
  }

  /** Notes that the robot can wait in real time. Its turns are then timed by the clock. */
  public void mayWait() {
    waits = true;
    showRunning();
  }

  /** Tells the engine's watchdog that this robot's code is running. */
  public void showRunning() {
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
  public Error stop() {
    stopped = true;
    unspentAtStop = Math.max(unspentAtStop, Meter.fuel);
    Meter.fuel = -1;
    return RobotStopped.INSTANCE;
  }

  /** Returns what the robot has not spent of this turn's fuel, even if it has been stopped. */
  public long fuelLeft() {
    return Math.max(Meter.fuel, unspentAtStop);
  }

  public boolean isStopped() {
    return stopped;
  }

  void startRound() {
    if (setup.isOutside()) {
      // Java is then not called for its sake, and gets none of its events.
      TurnBuffer.put(
          block + Block.REPLY + Reply.FLAGS,
          WakeCondition.NEXT_ROUND << ReplyFlag.WAKE_CONDITION_SHIFT);
      return;
    }
    if (peer == null) {
      evict();
      return;
    }
    if (loader == null) {
      // This reads the robot's classes, so a stall in it is the robot's.
      battle.showRunning(index);
      loader = battle.loaders.acquire(setup, battle.reusesClasses);
    }
    budget.startRound();
    if (paintCollector != null) {
      paintCollector.startRound();
    }
    stopped = false;
    penalised = false;
    messages.reset();
    thread = new RobotThread(setup.name(), new RobotMain(this));
    number(thread.thread);
    scheduler = new RobotScheduler(this, thread);
    thread.thread.start();
    wake();
  }

  /** Runs the robot's code until it ends its turn, and writes its reply. */
  void wake() {
    if (thread == null || TurnBuffer.is(block + Block.SKIP_WAKE)) {
      return;
    }
    running = this;
    out.becomeStandard();
    reply = 0;
    int turn = TurnBuffer.whole(Header.TURN);
    int turns = Math.max(1, turn - wokenOn);
    wokenOn = turn;
    showRunning();
    long allowed = budget.startTurn(turns);
    Meter.fuel = allowed;
    unspentAtStop = 0;
    clock.startTurn(turns);
    if (Inspection.PROFILES) {
      profile.startTurn();
    }
    boolean paused = thread.resume();
    stopIfOverdrawn();
    if ((!paused || scheduler.isBusy()) && !scheduler.finishTurn(paused)) {
      thread = null;
      scheduler = null;
      sleepUntil(WakeCondition.NEXT_ROUND);
    }
    if (Inspection.PROFILES) {
      profile.endTurn();
    }
    clock.endTurn();
    budget.endTurn(Meter.fuel);
    TurnBuffer.put(block + Block.REPLY + Reply.FLAGS, reply);
    TurnBuffer.put(block + Block.REPLY + Reply.WORK, allowed - fuelLeft());
    if (paintCollector != null) {
      paintCollector.endTurn();
    }
    console.endTurn();
    running = null;
  }

  /** Takes the robot out of the battle at once, without running any more of its code. */
  void evict() {
    release();
    TurnBuffer.put(block + Block.REPLY + Reply.FLAGS, ReplyFlag.DRAINED | ReplyFlag.PENALISED);
  }

  /** Lets go of all the robot's objects. */
  public void release() {
    running = null;
    thread = null;
    scheduler = null;
    loader = null;
    peer = null;
    paintCollector = null;
    messages.reset();
  }

  /** Ends the robot's turn, and returns when the next one has been played. */
  public void sleep() {
    thread.endTurn();
  }

  /**
   * Tells the engine the robot's {@link WakeCondition}. A robot with more threads than one is woken
   * on every turn, since they may have work to do.
   */
  public void sleepUntil(int until) {
    if (scheduler == null || !scheduler.isBusy()) {
      reply =
          reply & ((1 << ReplyFlag.WAKE_CONDITION_SHIFT) - 1)
              | until << ReplyFlag.WAKE_CONDITION_SHIFT;
    }
  }

  /** Tells whether a turn without events means nothing to a robot of this class. */
  public boolean needsOnlyEvents(Class<?> robot) {
    if (needsOnlyEvents == null) {
      needsOnlyEvents =
          battle.allowsSkippingWakes()
              && !battle.paints
              && !(Inspection.DEBUGS && Debugger.stops(this))
              && WakeCondition.ignoresStatus(robot, setup.code());
    }
    return needsOnlyEvents;
  }

  public boolean isOwnThread() {
    return thread != null && thread.isCurrent();
  }

  public boolean isPlaying() {
    return thread != null;
  }

  public boolean isAlive() {
    return !penalised && TurnBuffer.is(block + Block.ALIVE);
  }

  public boolean isWinner() {
    return TurnBuffer.is(block + Block.WINNER);
  }

  /** Puts the robot's commands into this turn's reply. */
  public void send(Commands commands) {
    int kept = reply & (ReplyFlag.DRAINED | ReplyFlag.PENALISED | ReplyFlag.REFUSED);
    reply = kept | commands.write(block + Block.REPLY);
    messages.commit();
  }

  /** Notes in the reply that the robot tried to act although its round is over. */
  public void refuse() {
    reply |= ReplyFlag.REFUSED;
  }

  /** Takes the robot's energy for the rest of the round. */
  public void drain() {
    reply |= ReplyFlag.DRAINED;
    // The engine drains before it takes in commands, so those already sent are stopped here.
    Commands.immobilise(block + Block.REPLY);
  }

  /** Kills the robot without points, and keeps it and its copies out of later rounds. */
  public void ban() {
    drain();
    reply |= ReplyFlag.PENALISED;
    penalised = true;
    for (RobotContext other : battle.contexts) {
      other.banned |=
          other.setup.code() == setup.code() && other.setup.className().equals(setup.className());
    }
  }

  /** Ends the robot's battle: hands its class loader back for reuse, and closes its files. */
  void leave() throws IOException {
    if (loader != null && loader.startedRefusedClass()) {
      retireWorker();
    }
    if (loader != null && !banned) {
      battle.loaders.release(loader);
    }
    release();
    folder.closeStreams();
  }
}
