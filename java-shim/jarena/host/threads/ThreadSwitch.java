package jarena.host.threads;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;

/**
 * A quicker way into and out of a virtual thread that only yields. The JDK guards each switch
 * against other processors, with six atomic operations. A robot's thread always runs on the
 * battle's, so plain stores are enough. Anything but a yield is left to the JDK.
 */
public final class ThreadSwitch {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();
  private static final long STATE;
  private static final long CARRIER;
  private static final long CONTINUATION;
  private static final int RUNNING;
  private static final int YIELDING;
  private static final int YIELDED;
  private static final ContinuationScope SCOPE;
  private static final MethodHandle SET_CURRENT;
  private static final MethodHandle UNMOUNT;
  private static final MethodHandle AFTER_YIELD;
  private static final MethodHandle AFTER_DONE;

  static {
    try {
      Class<?> type = Class.forName("java.lang.VirtualThread");
      MethodHandles.Lookup inside = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      STATE = MEMORY.objectFieldOffset(type, "state");
      CARRIER = MEMORY.objectFieldOffset(type, "carrierThread");
      CONTINUATION = MEMORY.objectFieldOffset(type, "cont");
      RUNNING = MEMORY.getInt(type, staticField(type, "RUNNING"));
      YIELDING = MEMORY.getInt(type, staticField(type, "YIELDING"));
      YIELDED = MEMORY.getInt(type, staticField(type, "YIELDED"));
      SCOPE = (ContinuationScope) MEMORY.getReference(type, staticField(type, "VTHREAD_SCOPE"));
      MethodType onThread = MethodType.methodType(void.class, Thread.class);
      MethodType plain = MethodType.methodType(void.class);
      SET_CURRENT = inside.findVirtual(Thread.class, "setCurrentThread", onThread);
      UNMOUNT = inside.findVirtual(type, "unmount", plain).asType(onThread);
      AFTER_YIELD = inside.findVirtual(type, "afterYield", plain).asType(onThread);
      AFTER_DONE = inside.findVirtual(type, "afterDone", plain).asType(onThread);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Java runs virtual threads in an unknown way", e);
    }
  }

  private ThreadSwitch() {}

  private static long staticField(Class<?> type, String name) throws NoSuchFieldException {
    return MEMORY.staticFieldOffset(type.getDeclaredField(name));
  }

  /** Does what {@code Thread.yield} does, on the given thread. */
  public static void leave(Thread thread) {
    MEMORY.putInt(thread, STATE, YIELDING);
    try {
      Continuation.yield(SCOPE);
    } finally {
      MEMORY.putInt(thread, STATE, RUNNING);
    }
  }

  /** Tells whether {@code enter} may run the thread. An interrupt must reach the carrier too. */
  static boolean mayEnter(Thread thread) {
    return MEMORY.getInt(thread, STATE) == YIELDED && !thread.isInterrupted();
  }

  /**
   * Runs the thread on the calling one. Returns true if it yielded again, and false if the JDK has
   * it back. The compiler must not inline this, because it takes the current thread for constant.
   */
  static boolean enter(Thread thread, Thread carrier) {
    Continuation continuation = (Continuation) MEMORY.getReference(thread, CONTINUATION);
    try {
      MEMORY.putInt(thread, STATE, RUNNING);
      MEMORY.putReference(thread, CARRIER, carrier);
      SET_CURRENT.invokeExact(carrier, thread);
      try {
        continuation.run();
      } finally {
        SET_CURRENT.invokeExact(carrier, carrier);
      }
      if (MEMORY.getInt(thread, STATE) == YIELDING && !carrier.isInterrupted()) {
        MEMORY.putReference(thread, CARRIER, null);
        MEMORY.putInt(thread, STATE, YIELDED);
        return true;
      }
      handBack(thread, continuation.isDone());
      return false;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static void handBack(Thread thread, boolean ended) throws Throwable {
    UNMOUNT.invokeExact(thread);
    (ended ? AFTER_DONE : AFTER_YIELD).invokeExact(thread);
  }
}
