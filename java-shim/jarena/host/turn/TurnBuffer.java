package jarena.host.turn;

import jdk.internal.misc.Unsafe;

/** The engine's array of doubles for one turn, laid out as in {@code src/jvm/turn_buffer.rs}. */
public final class TurnBuffer {
  // The header.
  public static final int ROUND = 0;
  public static final int TURN = 1;
  static final int HALTED = 2;
  static final int SENTRIES = 3;

  // A robot's block. The first two hold the robot at this place of the wake and the scan order.
  public static final int WAKES = 0;
  public static final int SCANS = 1;
  public static final int ALIVE = 2;
  public static final int WINNER = 3;
  static final int OTHERS = 4;
  static final int ENERGY = 5;
  static final int X = 6;
  static final int Y = 7;
  static final int HEADING = 8;
  static final int GUN_HEADING = 9;
  static final int RADAR_HEADING = 10;
  static final int VELOCITY = 11;
  static final int GUN_HEAT = 12;
  static final int DISTANCE = 13;
  static final int BODY_TURN = 14;
  static final int GUN_TURN = 15;
  static final int RADAR_TURN = 16;
  static final int EVENTS_START = 17;
  static final int EVENTS = 18;
  static final int BULLET_UPDATES = 19;
  public static final int SKIP_WAKE = 20;
  public static final int REPLY = 21;

  // The bits of a reply's first number.
  static final int SENT = 1;
  public static final int DRAINED = 1 << 1;
  public static final int PENALISED = 1 << 2;
  public static final int REFUSED = 1 << 3;
  static final int GUN_FOR_BODY = 1 << 4;
  static final int RADAR_FOR_GUN = 1 << 5;
  static final int RADAR_FOR_BODY = 1 << 6;
  static final int SCAN = 1 << 7;
  static final int SHOT = 1 << 8;
  static final int ASSISTED = 1 << 9;
  public static final int WAKE_CONDITION_SHIFT = 10;

  private static final int HEADER = 4;
  private static final int BLOCK = 36;
  private static final Unsafe MEMORY = Unsafe.getUnsafe();

  private static long address;

  private TurnBuffer() {}

  public static void open(long at) {
    address = at;
  }

  public static int blockOf(int robot) {
    return HEADER + robot * BLOCK;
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
