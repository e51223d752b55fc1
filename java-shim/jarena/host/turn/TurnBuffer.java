package jarena.host.turn;

import jarena.host.turn.TurnLayout.Block;
import jarena.host.turn.TurnLayout.Header;
import jdk.internal.misc.Unsafe;

/**
 * The memory through which a turn comes from Rust, and the robots' replies go back. It is an array
 * of doubles, whose places {@link TurnLayout} names.
 */
public final class TurnBuffer {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();

  private static long address;

  private TurnBuffer() {}

  public static void open(long at) {
    address = at;
  }

  public static int blockOf(int robot) {
    return Header.SIZE + robot * Block.SIZE;
  }

  static double get(int index) {
    return MEMORY.getDouble(null, address + 8L * index);
  }

  public static int whole(int index) {
    return (int) get(index);
  }

  public static boolean is(int index) {
    return get(index) != 0;
  }

  public static void put(int index, double value) {
    MEMORY.putDouble(null, address + 8L * index, value);
  }
}
