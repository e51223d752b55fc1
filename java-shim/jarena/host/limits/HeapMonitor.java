package jarena.host.limits;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import jdk.internal.misc.Unsafe;

/**
 * Watches the heap that a battle's robots share. When it fills, the battle is given up, and the
 * engine plays it again without the robot that is to blame. So no other robot ever meets a failed
 * allocation that was not its own fault.
 */
public final class HeapMonitor {
  private static final Runtime RUNTIME = Runtime.getRuntime();
  private static final Unsafe MEMORY = Unsafe.getUnsafe();
  private static final long LAST_USED = MEMORY.objectFieldOffset(SoftReference.class, "timestamp");

  /** At least this much is allocated between two collections. */
  private static final long YOUNG_BYTES = 22 << 20;

  private static final long MAX_GARBAGE = 96 << 20;
  private static final long MAX_RETAINED = 160 << 20;

  private static long aliveBetweenBattles;

  /**
   * Room for finding the robot to blame on a full heap. It is more than a survivor space holds,
   * since the collector moves that space's objects into it first.
   */
  private static byte[] spare = new byte[3 << 20];

  /** What the robots may keep alive. */
  public final long limit;

  /** The size of a heap that is made for this limit. This one may have been made for more. */
  private final long size;

  /** Cleared only when an allocation is about to fail, even if the JDK then hides the error. */
  private Reference<Object> reserve;

  /** Cleared by any collection, so that most turns need not ask how full the heap is. */
  private Reference<Object> canary = new WeakReference<>(new Object());

  private long usedBefore = used();
  private boolean isLimited = true;

  public HeapMonitor(long limit, long size) {
    this.limit = limit;
    this.size = size;
    renewReserve();
  }

  /** Forgets any allocation that has failed. */
  public void renewReserve() {
    reserve = new SoftReference<>(new Object());
    // A soft reference is otherwise cleared for its age too.
    MEMORY.putLong(reserve, LAST_USED, Long.MAX_VALUE / 2);
  }

  /**
   * Between battles, frees old robots and their classes before they make the heap grow. Returns
   * false if too much cannot be freed.
   */
  public static boolean collectBetweenBattles() {
    if (used() > aliveBetweenBattles + MAX_GARBAGE) {
      aliveBetweenBattles = alive();
    }
    if (aliveBetweenBattles > MAX_RETAINED) {
      emptyCaches();
      aliveBetweenBattles = alive();
    }
    return aliveBetweenBattles <= MAX_RETAINED;
  }

  /** Tells whether garbage has been collected since the last call. */
  public boolean wasCollected() {
    if (!canary.refersTo(null)) {
      return false;
    }
    canary = new WeakReference<>(new Object());
    return true;
  }

  /** After a collection, estimates what has been allocated since the last call. */
  public long allocated() {
    long growth = used() - usedBefore;
    usedBefore += growth;
    return Math.max(growth, YOUNG_BYTES);
  }

  /** Lets the other robots use the whole heap, if one that was evicted has left much in it. */
  public void allowForRetained() {
    isLimited &= used() <= limit / 2 || measure() <= limit / 2;
  }

  /** Tells whether an allocation has failed for lack of room, or nearly. */
  public boolean ranOut() {
    return reserve.refersTo(null);
  }

  public boolean isOverLimit() {
    return isLimited && (RUNTIME.totalMemory() > size || used() > limit && measure() > limit);
  }

  /** Returns what is alive. The collection that this takes is not charged to the next robot. */
  private long measure() {
    long alive = alive();
    wasCollected();
    return alive;
  }

  public static void freeSpare() {
    spare = null;
  }

  /** Clears all soft references, which the JVM does before it refuses an allocation. */
  static void emptyCaches() {
    try {
      Reference.reachabilityFence(new long[(int) (RUNTIME.maxMemory() / Long.BYTES)]);
    } catch (OutOfMemoryError expected) {
      // No array is as large as the heap.
    }
  }

  static long free() {
    return RUNTIME.maxMemory() - used();
  }

  private static long used() {
    return RUNTIME.totalMemory() - RUNTIME.freeMemory();
  }

  static long alive() {
    System.gc();
    return used();
  }
}
