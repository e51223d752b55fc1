package jarena.host.turn;

import jarena.bridge.ApiAccess;
import jarena.bridge.Bridge;
import jarena.host.RobotContext;
import jarena.runtime.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import robocode.Condition;
import robocode.CustomEvent;
import robocode.Event;
import robocode.PaintEvent;
import robocode.exception.EventInterruptedException;
import robocode.robotinterfaces.IBasicRobot;
import robocode.robotinterfaces.IPaintRobot;

/**
 * Calls one robot's handlers for the events in its queue.
 *
 * <p>Handlers nest. One that takes an action ends the turn, and the next turn's events are then
 * dispatched from inside it. The priority of the innermost handler is the level, and only an event
 * above the level is handled. An event at the level can instead end that handler, if the robot has
 * made the level interruptible. Whoever called the handler then goes on with that event.
 */
final class EventDispatcher {
  private static final ApiAccess API = Bridge.api();

  /** The level outside all handlers, which every event is above. */
  private static final int NO_HANDLER = Integer.MIN_VALUE;

  private static final Condition[] NO_CONDITIONS = {};

  private final RobotContext context;
  private final EventQueue queue;

  /** By level. As in classic, these last for the whole battle. */
  private final boolean[] interruptible = new boolean[EventQueue.MAX_PRIORITY + 1];

  /** Replaced on each change, since a condition may add or remove others while it is tested. */
  private Condition[] conditions = NO_CONDITIONS;

  /** Null until this round's robot has been constructed. */
  private IBasicRobot robot;

  private boolean ignoresStatus;
  private int level = NO_HANDLER;
  private Event latest;
  private boolean testing;

  EventDispatcher(RobotContext context, EventQueue queue) {
    this.context = context;
    this.queue = queue;
  }

  void startRound() {
    level = NO_HANDLER;
    testing = false;
    robot = null;
    ignoresStatus = false;
    forgetConditions();
  }

  void deliverTo(IBasicRobot robot) {
    this.robot = robot;
    ignoresStatus = context.needsOnlyEvents(robot.getClass());
  }

  /** Runs every handler that may run now. */
  void dispatch() {
    queue.dropExpired();
    raiseCustomEvents();
    queue.sort();
    // Only the first event counts, so an old one that must wait holds back all newer ones.
    while (queue.startsAbove(level)) {
      runAtItsLevel(queue.takeFirst());
    }
    if (isInterruptible(level) && queue.startsAt(level)) {
      interruptible[level] = false;
      throw new Interruption(level);
    }
  }

  private void raiseCustomEvents() {
    for (Condition condition : conditions) {
      if (holds(condition)) {
        queue.append(new CustomEvent(condition));
      }
    }
  }

  private boolean holds(Condition condition) {
    testing = true;
    try {
      return condition.test();
    } finally {
      testing = false;
    }
  }

  private void runAtItsLevel(Event event) {
    int outerLevel = level;
    long outerDepth = Meter.depth;
    level = event.getPriority();
    latest = event;
    try {
      callHandler(event);
      setInterruptible(level, false);
    } catch (Error cutShort) {
      latest = null;
      if (!(cutShort instanceof EventInterruptedException)) {
        throw cutShort;
      }
    } finally {
      level = outerLevel;
      Meter.depth = outerDepth;
    }
  }

  /** An exception from a handler is reported, and the robot plays on. */
  private void callHandler(Event event) {
    if (robot == null || queue.hasExpired(event)) {
      return;
    }
    try {
      API.dispatch(event, robot, context.peer.graphics);
    } catch (Exception failure) {
      Meter.check();
      context.incidents.escaped(failure);
    }
  }

  /** Tells whether a turn's status would be handled at once, by none of the robot's code. */
  boolean isIdle() {
    int status = queue.priority(EventKind.STATUS);
    return ignoresStatus
        && queue.isEmpty()
        && conditions.length == 0
        && status > level
        && !interruptible[status];
  }

  /**
   * Counts the turn's status as handled, if the robot ignores it and it would come before an event
   * of this kind. Returns false if the status must go through the queue.
   */
  boolean skipStatusBefore(int kind) {
    if (isIdle()
        && (kind == EventKind.NONE || queue.priority(kind) < queue.priority(EventKind.STATUS))) {
      latest = null;
      return true;
    }
    return false;
  }

  void addPaintEvent() {
    if (robot instanceof IPaintRobot) {
      queue.add(new PaintEvent(), EventKind.PAINT);
    }
  }

  /** Returns the event whose handler started last, or null if a handler was cut short since. */
  Event latest() {
    return latest;
  }

  boolean isTestingCondition() {
    return testing;
  }

  /** Returns the priority of the innermost handler that is running. */
  int level() {
    return level;
  }

  boolean isInterruptible(int priority) {
    return canBeInterruptible(priority) && interruptible[priority];
  }

  void setInterruptible(int priority, boolean value) {
    if (canBeInterruptible(priority)) {
      interruptible[priority] = value;
    }
  }

  /** The priorities of critical events lie outside this range, and so does {@code NO_HANDLER}. */
  private static boolean canBeInterruptible(int priority) {
    return priority >= 0 && priority <= EventQueue.MAX_PRIORITY;
  }

  void addCondition(Condition condition) {
    conditions = Arrays.copyOf(conditions, conditions.length + 1);
    conditions[conditions.length - 1] = condition;
  }

  void removeCondition(Condition condition) {
    List<Condition> rest = new ArrayList<>(Arrays.asList(conditions));
    rest.remove(condition);
    conditions = rest.toArray(NO_CONDITIONS);
  }

  void forgetConditions() {
    conditions = NO_CONDITIONS;
  }

  /** Unwinds a handler. Some robots cause one on every turn, so it records no stack trace. */
  private static final class Interruption extends EventInterruptedException {
    private static final long serialVersionUID = 1L;

    Interruption(int priority) {
      super(priority);
    }

    @Override
    public Throwable fillInStackTrace() {
      return this;
    }
  }
}
