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

/** One robot's waiting events, and the rules for which handler runs when. */
final class EventQueue {
  private static final ApiAccess API = Bridge.api();
  private static final int CAPACITY = 257;
  private static final int LIFETIME = 2;
  private static final int MAX_PRIORITY = 99;
  private static final int NO_HANDLER = Integer.MIN_VALUE;
  private static final Condition[] NO_CONDITIONS = {};

  private final RobotContext context;
  private final int[] priorities = EventKind.defaultPriorities();
  private final boolean[] interruptible = new boolean[MAX_PRIORITY + 1];

  /** The queue is the stretch from {@code head} to {@code tail}. */
  private final Event[] events = new Event[2 * CAPACITY];

  private int head;
  private int tail;

  /** Replaced on each change, since a condition may add or remove others while it is tested. */
  private Condition[] conditions = NO_CONDITIONS;

  private IBasicRobot robot;
  private boolean ignoresStatus;
  private long now;
  private int handling = NO_HANDLER;
  private Event latest;
  private boolean testing;

  EventQueue(RobotContext context) {
    this.context = context;
  }

  /** Like classic, this keeps the priorities and the interruptible marks. */
  void startRound() {
    Arrays.fill(events, null);
    head = 0;
    tail = 0;
    handling = NO_HANDLER;
    testing = false;
    robot = null;
    ignoresStatus = false;
    forgetConditions();
  }

  void deliverTo(IBasicRobot robot) {
    this.robot = robot;
    ignoresStatus = context.needsOnlyEvents(robot.getClass());
  }

  void setTime(long time) {
    now = time;
  }

  void add(Event event, int kind) {
    if (!EventKind.isCritical(kind)) {
      API.prioritise(event, priorities[kind]);
    }
    append(event);
  }

  /** Tells whether a turn's status would be handled at once, by none of the robot's code. */
  boolean isIdle() {
    int status = priorities[EventKind.STATUS];
    return ignoresStatus
        && head == tail
        && conditions.length == 0
        && status > handling
        && !interruptible[status];
  }

  /** Leaves out the status of an idle queue, if it would be handled before this kind of event. */
  boolean skipStatusBefore(int kind) {
    if (isIdle() && (kind == EventKind.NONE || priorities[kind] < priorities[EventKind.STATUS])) {
      latest = null;
      return true;
    }
    return false;
  }

  void addPaintEvent() {
    if (robot instanceof IPaintRobot) {
      add(new PaintEvent(), EventKind.PAINT);
    }
  }

  private void append(Event event) {
    if (tail - head >= CAPACITY) {
      context.console.notice("An event was dropped, because the queue is full.");
      return;
    }
    if (head == tail) {
      head = 0;
      tail = 0;
    } else if (tail == events.length) {
      System.arraycopy(events, head, events, 0, tail - head);
      tail -= head;
      head = 0;
    }
    API.stamp(event, now);
    events[tail++] = event;
  }

  /** Drops all but the critical events. */
  void clear() {
    dropUpTo(Long.MAX_VALUE);
  }

  private void dropUpTo(long time) {
    int kept = head;
    for (int i = head; i < tail; i++) {
      Event event = events[i];
      if (event.getTime() > time || API.isCritical(event)) {
        if (kept != i) {
          events[kept] = event;
        }
        kept++;
      }
    }
    tail = kept;
  }

  /** Runs every handler that may run now. Handlers that take an action come back here. */
  void process() {
    dropUpTo(now - LIFETIME);
    for (Condition condition : conditions) {
      if (holds(condition)) {
        append(new CustomEvent(condition));
      }
    }
    if (tail - head > 1) {
      // The order of scans is not transitive, so only the JDK's own sort gives classic's result.
      Arrays.sort(events, head, tail);
    }
    while (head < tail) {
      int priority = events[head].getPriority();
      if (priority > handling) {
        handle(events[head++], priority);
      } else if (priority == handling && isInterruptible(priority)) {
        mark(priority, false);
        throw new Restart(priority);
      } else {
        return;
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

  private void handle(Event event, int priority) {
    int outer = handling;
    int depth = Meter.depth;
    handling = priority;
    latest = event;
    try {
      dispatch(event);
      mark(priority, false);
    } catch (EventInterruptedException restart) {
      latest = null;
    } catch (Error error) {
      latest = null;
      throw error;
    } finally {
      handling = outer;
      Meter.depth = depth;
    }
  }

  private void dispatch(Event event) {
    if (robot != null && (event.getTime() > now - LIFETIME || API.isCritical(event))) {
      try {
        API.dispatch(event, robot, context.peer.graphics);
      } catch (Exception failure) {
        context.incidents.escaped(failure);
      }
    }
  }

  /** Returns the event dispatched last, even if its handler has returned. */
  Event latest() {
    return latest;
  }

  boolean isTestingCondition() {
    return testing;
  }

  /** Returns the priority of the handler that is running. */
  int handling() {
    return handling;
  }

  boolean isInterruptible(int priority) {
    return priority >= 0 && priority <= MAX_PRIORITY && interruptible[priority];
  }

  void mark(int priority, boolean isInterruptible) {
    if (priority >= 0 && priority <= MAX_PRIORITY) {
      interruptible[priority] = isInterruptible;
    }
  }

  int priority(int kind) {
    return kind < 0 ? -1 : priorities[kind];
  }

  void setPriority(String className, int priority) {
    int kind = EventKind.named(className);
    if (kind < 0) {
      context.console.notice("There is no event class named " + className + ".");
    } else if (EventKind.isCritical(kind)) {
      context.console.notice("The priority of " + className + " is fixed.");
    } else {
      priorities[kind] = Math.clamp(priority, 0, MAX_PRIORITY);
      if (priorities[kind] != priority) {
        context.console.notice(
            "Priorities go from 0 to 99, so " + className + " gets the nearest.");
      }
    }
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

  /** Some robots restart a handler on every turn, and nobody reads the stack trace. */
  private static final class Restart extends EventInterruptedException {
    private static final long serialVersionUID = 1L;

    Restart(int priority) {
      super(priority);
    }

    @Override
    public Throwable fillInStackTrace() {
      return this;
    }
  }

  <T extends Event> List<T> waiting(Class<T> type) {
    List<T> found = new ArrayList<>();
    for (int i = head; i < tail; i++) {
      if (type.isInstance(events[i])) {
        found.add(type.cast(events[i]));
      }
    }
    return found;
  }
}
