package jarena.host.limits;

/**
 * What robots can use so much of that the battle is given up: the heap, open files and zip streams,
 * or the garbage collector's time. {@code src/jvm/machine.rs} lists them in the same order.
 */
public enum Overuse {
  HEAP,
  HANDLES,
  COLLECTOR
}
