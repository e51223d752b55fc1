package jarena.host.limits;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;
import jdk.internal.ref.CleanerFactory;
import jdk.internal.vm.Continuation;

/**
 * The open files and zip streams of the whole JVM, which hold descriptors and memory outside the
 * heap. The JDK lists each with its cleaner until it is closed, so they are counted there.
 */
public final class OpenHandles {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();
  private static final Object LIST = field(field(CleanerFactory.cleaner(), "impl"), "activeList");
  private static final Class<?> NODE = field(LIST, "head").getClass();
  private static final long SIZE = MEMORY.objectFieldOffset(NODE, "size");

  /** What {@link #alive} returned last. */
  static int lastAlive;

  private OpenHandles() {}

  private static Object field(Object owner, String name) {
    return MEMORY.getReference(owner, MEMORY.objectFieldOffset(owner.getClass(), name));
  }

  /** Returns how many a battle of this many robots may keep open. */
  public static int limitFor(int robots) {
    return 128 + 16 * robots;
  }

  public static boolean areTooMany(int limit) {
    // The margin spaces out the collections.
    return count() > limit + 48 && alive() > limit;
  }

  private static int count() {
    int count = 0;
    for (Object node = field(LIST, "head"); node != null; node = field(node, "next")) {
      count += MEMORY.getInt(node, SIZE);
    }
    return count;
  }

  /** Closes those that nobody can use any more, and returns how many are left. */
  public static int alive() {
    // The cleaner's thread takes the same lock, and a robot must not give way for that.
    Continuation.pin();
    try {
      System.gc();
      for (Object handle : all()) {
        if (((Reference<?>) handle).refersTo(null)) {
          ((Cleaner.Cleanable) handle).clean();
        }
      }
      lastAlive = count();
      return lastAlive;
    } finally {
      Continuation.unpin();
    }
  }

  private static List<Object> all() {
    List<Object> all = new ArrayList<>();
    synchronized (LIST) {
      for (Object node = field(LIST, "head"); node != null; node = field(node, "next")) {
        Object[] handles = (Object[]) field(node, "arr");
        for (int i = MEMORY.getInt(node, SIZE) - 1; i >= 0; i--) {
          all.add(handles[i]);
        }
      }
    }
    return all;
  }
}
