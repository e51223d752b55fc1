package jarena.host.debug;

import jarena.host.RobotContext;
import jarena.runtime.Meter;

/** A call that the debugger makes, such as {@code toString}. It costs the stopped robot nothing. */
final class Evaluation {
  /** More than any call can spend, and little enough to add to a time. */
  private static final long FUEL = Long.MAX_VALUE / 2;

  private final RobotContext context;
  private final long fuel = Meter.fuel;
  private final long depth = Meter.depth;
  private long time;
  private int[] calls;
  private boolean heapHadRoom;

  /** Takes the running robot, or null if the debugger has stopped outside all of them. */
  Evaluation(RobotContext context) {
    this.context = context;
    if (context != null) {
      time = context.clock().now();
      calls = context.peer.swapCallCounts(new int[2]);
      heapHadRoom = !context.battle.heap.ranOut();
      Meter.fuel = FUEL;
      context.clock().set(time);
    }
  }

  void end() {
    Meter.fuel = fuel;
    Meter.depth = depth;
    if (context != null) {
      context.clock().set(time);
      context.peer.swapCallCounts(calls);
      if (heapHadRoom) {
        context.battle.heap.renewReserve();
      }
    }
  }
}
