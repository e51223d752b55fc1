package jarena.runtime;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/**
 * Makes each {@code Collections.synchronized} wrapper that is read its own lock. A stream could
 * otherwise give it a lock that another robot needs, which the JDK holds while it calls a robot.
 */
public final class SerialLocks {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();

  private static final Set<String> WITH_LOCK =
      Set.of(
          "java.util.Collections$SynchronizedCollection", "java.util.Collections$SynchronizedMap");

  /** Holding these keeps the JDK from making them anew. */
  private static final Map<Class<?>, ObjectStreamClass> PREPARED = new HashMap<>();

  private SerialLocks() {}

  /** Runs before a stream reads objects of a class. Gives the two with a lock a way to be read. */
  static void prepare(Class<?> type) {
    if (WITH_LOCK.contains(type.getName()) && !PREPARED.containsKey(type)) {
      PREPARED.put(type, ObjectStreamClass.lookup(type));
      try {
        Method reader = SerialLocks.class.getMethod("read", ObjectInputStream.class);
        long place = MEMORY.objectFieldOffset(ObjectStreamClass.class, "readObjectMethod");
        MEMORY.putReference(PREPARED.get(type), place, reader);
      } catch (NoSuchMethodException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** Serves as the wrapper's {@code readObject}. */
  public static void read(ObjectInputStream in) throws IOException, ReflectiveOperationException {
    Object context = field(in, ObjectInputStream.class, "curContext");
    Object wrapper = field(context, context.getClass(), "obj");
    Class<?> type = ((ObjectStreamClass) field(context, context.getClass(), "desc")).forClass();
    // An override would get at the wrapper while it has the stream's lock.
    if (in.getClass().getMethod("defaultReadObject").getDeclaringClass()
        != ObjectInputStream.class) {
      Guard.refuse("its own defaultReadObject on " + type.getName());
    }
    try {
      in.defaultReadObject();
    } finally {
      MEMORY.putReference(wrapper, MEMORY.objectFieldOffset(type, "mutex"), wrapper);
    }
  }

  private static Object field(Object owner, Class<?> type, String name) {
    return MEMORY.getReference(owner, MEMORY.objectFieldOffset(type, name));
  }
}
