package jarena.reuse;

import java.util.List;
import java.util.Set;

/** Which of the JDK's members a robot may name and still have its classes kept. */
final class JdkCalls {
  /** Calls that can initialise a class, or see its members, without passing the added checks. */
  private static final List<String> PRYING =
      List.of(
          "java/beans/",
          "java/io/ObjectStreamClass",
          "java/lang/Class",
          "java/lang/InheritableThreadLocal",
          "java/lang/Module",
          "java/lang/StackWalker",
          "java/lang/Thread",
          "java/lang/invoke/MethodHandle",
          "java/lang/invoke/MethodType",
          "java/lang/reflect/",
          "java/util/ResourceBundle",
          "java/util/ServiceLoader",
          "java/util/Timer",
          "java/util/logging/");

  /** Calls that can block. That stalls a battle only inside an initialiser that the JVM runs. */
  private static final List<String> BLOCKING =
      List.of("java/io/Piped", "java/lang/ref/ReferenceQueue", "java/util/concurrent/");

  /** The starts of the names of exceptions to both lists. */
  private static final List<String> HARMLESS_CLASSES =
      List.of(
          "java/lang/reflect/Array.",
          "java/lang/reflect/Modifier.",
          "java/util/concurrent/Callable",
          "java/util/concurrent/Concurrent",
          "java/util/concurrent/CopyOnWrite",
          "java/util/concurrent/ThreadLocalRandom",
          "java/util/concurrent/TimeUnit",
          "java/util/concurrent/atomic/",
          "java/util/logging/Level.",
          "java/util/logging/Logger.");

  /** Any class that these return is in a constant pool, and so has been analysed. */
  private static final Set<String> HARMLESS =
      Set.of(
          "java/lang/Class.cast",
          "java/lang/Class.desiredAssertionStatus",
          "java/lang/Class.equals",
          "java/lang/Class.getCanonicalName",
          "java/lang/Class.getComponentType",
          "java/lang/Class.getDeclaringClass",
          "java/lang/Class.getEnclosingClass",
          "java/lang/Class.getInterfaces",
          "java/lang/Class.getName",
          "java/lang/Class.getPackageName",
          "java/lang/Class.getResource",
          "java/lang/Class.getResourceAsStream",
          "java/lang/Class.getSimpleName",
          "java/lang/Class.getSuperclass",
          "java/lang/Class.getTypeName",
          "java/lang/Class.hashCode",
          "java/lang/Class.isArray",
          "java/lang/Class.isAssignableFrom",
          "java/lang/Class.isEnum",
          "java/lang/Class.isInstance",
          "java/lang/Class.isInterface",
          "java/lang/Class.isPrimitive",
          "java/lang/Class.toString",
          "java/lang/Thread.currentThread",
          "java/lang/Thread.getId",
          "java/lang/Thread.getName",
          "java/lang/Thread.threadId",
          "java/lang/reflect/Field.getDeclaringClass",
          "java/lang/reflect/Field.getModifiers",
          "java/lang/reflect/Field.getName",
          "java/lang/reflect/Field.setAccessible");

  /** These hand work to a pool of threads. */
  private static final Set<String> PARALLEL =
      Set.of("parallel", "parallelPrefix", "parallelSetAll", "parallelSort", "parallelStream");

  private JdkCalls() {}

  /** Tells whether a kept class could be told from a fresh one through this member. */
  static boolean pries(String owner, String member) {
    String name = owner + "." + member;
    if (PARALLEL.contains(member)) {
      return true;
    }
    return (startsWithAny(owner, PRYING) || startsWithAny(owner, BLOCKING))
        && !owner.endsWith("Exception")
        && !owner.endsWith("Error")
        && !HARMLESS.contains(name)
        && !startsWithAny(name, HARMLESS_CLASSES);
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
