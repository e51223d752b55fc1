package jarena.host.turn;

import jarena.bridge.ApiAccess;
import jarena.bridge.Bridge;
import jarena.host.RobotContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import robocode.Event;

/**
 * One robot's events that have yet to be handled, and the priority that each kind gets on entering.
 * {@link EventDispatcher} decides when they leave.
 */
final class EventQueue {
  static final int MAX_PRIORITY = 99;

  private static final ApiAccess API = Bridge.api();
  private static final int CAPACITY = 257;

  /** The age, in turns, at which an event that is not critical expires. */
  private static final int LIFETIME = 2;

  private final RobotContext context;
  private final int[] priorities = EventKind.defaultPriorities();

  /** The queue is the stretch from {@code head} to {@code tail}. */
  private final Event[] events = new Event[2 * CAPACITY];

  private int head;
  private int tail;
  private long now;

  EventQueue(RobotContext context) {
    this.context = context;
  }

  /** Empties the queue. As in classic, the priorities last for the whole battle. */
  void startRound() {
    Arrays.fill(events, null);
    head = 0;
    tail = 0;
  }

  void setTime(long time) {
    now = time;
  }

  /** Adds an event with the priority that the robot has chosen for its kind. */
  void add(Event event, int kind) {
    if (!EventKind.isCritical(kind)) {
      API.prioritise(event, priorities[kind]);
    }
    append(event);
  }

  /** Adds an event that brings its own priority. */
  void append(Event event) {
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

  void dropExpired() {
    dropUpTo(now - LIFETIME);
  }

  boolean hasExpired(Event event) {
    return event.getTime() <= now - LIFETIME && !API.isCritical(event);
  }

  /** Puts the events in the order of handling: the oldest first, and then by priority. */
  void sort() {
    if (tail - head > 1) {
      // The order of scans is not transitive, so only the JDK's own sort gives classic's result.
      Arrays.sort(events, head, tail);
    }
  }

  boolean isEmpty() {
    return head == tail;
  }

  /** Tells whether there is a first event, and its priority is above the given one. */
  boolean startsAbove(int priority) {
    return head < tail && events[head].getPriority() > priority;
  }

  /** Tells whether there is a first event, and it has exactly this priority. */
  boolean startsAt(int priority) {
    return head < tail && events[head].getPriority() == priority;
  }

  Event takeFirst() {
    return events[head++];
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

  /** Returns the queued events of a class, and leaves them in the queue. */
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
