package jarena.runtime;

import jarena.host.RobotContext;
import jarena.host.loading.RobotLoader;
import jarena.policy.Library;
import jarena.policy.Policy;
import jarena.rewrite.Substitutes;
import java.io.ObjectInputFilter;
import java.io.Serializable;
import java.util.Set;

/** Keeps deserialisation from making objects that a robot could not make itself. */
public final class SerialGuard implements ObjectInputFilter {
  /** The filter of every stream that is read for a robot. */
  public static final SerialGuard FILTER = new SerialGuard();

  /** Reading one of these adds it to a cache. */
  private static final Set<String> CACHED =
      Set.of("java.awt.AWTKeyStroke", "java.util.Locale", "java.util.logging.Level");

  private SerialGuard() {}

  /** Runs before a robot makes an {@code ObjectInputStream}, which takes the JVM's filter. */
  public static void install(String member) {
    if (Config.getSerialFilter() != FILTER) {
      Config.setSerialFilter(FILTER);
    }
  }

  @Override
  public Status checkInput(FilterInfo info) {
    Class<?> type = info.serialClass();
    // Making an array makes none of its elements.
    if (type == null || type.isArray() || type.isPrimitive()) {
      return Status.ALLOWED;
    }
    if (!isAllowed(type)) {
      throw RobotContext.running().forbid("deserialise " + type.getName());
    }
    if (CACHED.contains(type.getName())) {
      SharedState.cacheObjects(type.getName());
    }
    SerialLocks.prepare(type);
    // The stream is about to start the class, which it cannot do for one that is kept.
    if (type.getClassLoader() instanceof RobotLoader loader
        && Serializable.class.isAssignableFrom(type)
        && !type.isInterface()) {
      loader.start(type);
    }
    return Status.ALLOWED;
  }

  private static boolean isAllowed(Class<?> type) {
    Class<?> base = type;
    while (base != null && base.getClassLoader() == Reflection.loader()) {
      base = base.getSuperclass();
    }
    if (base == null) {
      return true;
    }
    String name = Library.nameOf(base);
    if (name.startsWith("jarena/")) {
      return name.startsWith("jarena/runtime/");
    }
    if (Substitutes.covers(name)) {
      return false;
    }
    boolean runsConstructor = !Serializable.class.isAssignableFrom(base);
    return Policy.allows(name) && (!runsConstructor || Policy.on(name, "<init>", "()V").isFree());
  }
}
