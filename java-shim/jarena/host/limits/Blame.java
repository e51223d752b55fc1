package jarena.host.limits;

import jarena.host.RobotContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the robot that is to blame for an {@link Overuse}. What each holds is measured by freeing
 * one after another. A lambda cannot be linked on a full heap, so there is none here.
 */
public final class Blame {
  public static final int NOBODY = -1;

  /**
   * What a turn is charged in garbage if it costs the collector as much as a robot's share of the
   * heap.
   */
  private static final double HEAVY_TURN_BYTES = 4 << 20;

  private Blame() {}

  /**
   * Returns the robot that has filled the heap. Takes the one whose allocation failed, if one did.
   */
  public static int forHeap(RobotContext[] contexts, RobotContext failed) {
    long cached = HeapMonitor.alive();
    HeapMonitor.emptyCaches();
    cached -= HeapMonitor.alive();
    // That robot had taken, or wanted, all that is free now.
    long free = HeapMonitor.free() - cached;
    long[] held = shares(contexts, Overuse.HEAP);
    if (failed != null) {
      held[failed.index] += free;
    }
    int holder = largest(held);
    long left = HeapMonitor.alive() + cached;
    if (held[holder] >= left) {
      return holder;
    }
    List<RobotContext> suspects = new ArrayList<>();
    for (RobotContext context : contexts) {
      if (context.usage.allocated + codeSize(context) >= left / 2) {
        suspects.add(context);
      }
    }
    return onlyOneThatLeft(suspects, left / 4);
  }

  /**
   * Returns the robot that keeps too many files open. Takes the one that was stopped as it opened
   * one more.
   */
  public static int forHandles(RobotContext[] contexts, RobotContext stopped) {
    int before = OpenHandles.lastAlive;
    HeapMonitor.emptyCaches();
    // That robot has lost those that only its local variables held.
    int lost = before - OpenHandles.alive();
    long[] held = shares(contexts, Overuse.HANDLES);
    held[stopped.index] += lost;
    int holder = largest(held);
    int left = OpenHandles.alive();
    if (held[holder] >= left) {
      return holder;
    }
    List<RobotContext> suspects = new ArrayList<>();
    for (RobotContext context : contexts) {
      if (context.usage.handles >= left / 2) {
        suspects.add(context);
      }
    }
    return onlyOneThatLeft(suspects, ResourceUsage.ANY_AMOUNT);
  }

  /**
   * Returns the robot that loads the collector most. The collector's time grows with what robots
   * keep, and with how often they set it off.
   */
  public static int forCollector(RobotContext[] contexts, long heapLimit, long turns) {
    long[] load = shares(contexts, Overuse.COLLECTOR);
    double share = (double) heapLimit / contexts.length;
    for (RobotContext context : contexts) {
      load[context.index] += (long) (share * context.usage.allocated / turns / HEAVY_TURN_BYTES);
    }
    return largest(load);
  }

  private static long codeSize(RobotContext context) {
    return context.setup.isOutside() ? 0 : context.setup.code().size();
  }

  private static long[] shares(RobotContext[] contexts, Overuse overuse) {
    long[] held = new long[contexts.length];
    long before = measure(overuse);
    for (RobotContext context : contexts) {
      if (!context.setup.isOutside()) {
        context.release();
        long after = measure(overuse);
        held[context.index] = before - after;
        before = after;
      }
    }
    return held;
  }

  private static long measure(Overuse overuse) {
    return overuse == Overuse.HANDLES ? OpenHandles.alive() : HeapMonitor.alive();
  }

  private static int largest(long[] values) {
    int place = 0;
    for (int i = 1; i < values.length; i++) {
      place = values[i] > values[place] ? i : place;
    }
    return place;
  }

  /**
   * Of the robots that have taken enough, returns the only one, or the only one that is known to
   * have left this much with the JVM. Robots of one package count as one.
   */
  private static int onlyOneThatLeft(List<RobotContext> suspects, long bytes) {
    if (suspects.size() == 1) {
      return suspects.getFirst().index;
    }
    RobotContext found = null;
    for (RobotContext context : suspects) {
      if (context.usage.retained + codeSize(context) >= bytes) {
        if (found != null && found.setup.code() != context.setup.code()) {
          return NOBODY;
        }
        found = found == null || context.usage.allocated > found.usage.allocated ? context : found;
      }
    }
    return found == null ? NOBODY : found.index;
  }
}
