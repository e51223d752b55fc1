package jarena.host;

import jarena.policy.Library;
import jarena.policy.Policy;
import jarena.reuse.LastingCode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import jdk.internal.misc.Unsafe;

/** Gives one robot its own copy of its classes, and of the host only the API and the runtime. */
public final class RobotLoader extends ClassLoader {
  private static final ClassLoader SHIM = RobotLoader.class.getClassLoader();

  /** Null if the loader serves one battle only. */
  final LastingCode lasting;

  private final List<Class<?>> defined = new ArrayList<>();

  /** The JDK's classes that had not been initialised when the robot first named them. */
  private final List<Class<?>> unstarted = new ArrayList<>();

  private final RobotPackage code;
  private final RobotPackage library;
  private final Map<String, Logger> loggers = new HashMap<>();
  private final Map<String, MethodHandle> starters = new HashMap<>();

  RobotLoader(RobotPackage code, RobotPackage library, LastingCode lasting) {
    super(getPlatformClassLoader());
    this.code = code;
    this.library = library;
    this.lasting = lasting;
  }

  /** Returns the robot's loggers by name, which last as long as its static fields. */
  public Map<String, Logger> loggers() {
    return loggers;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("robocode.")
        || name.startsWith("gl4java.")
        || name.startsWith("jarena.runtime.")) {
      return libraryClass(SHIM, name);
    }
    if (Library.reserves(name.replace('.', '/'))) {
      return libraryClass(getParent(), name);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] bytes = runnableClass(name);
    if (bytes == null) {
      return libraryClass(getParent(), name);
    }
    bytes = lasting == null ? bytes : code.lastingClass(name, bytes, lasting);
    Class<?> type = defineClass(name, bytes, 0, bytes.length);
    defined.add(type);
    leaveBehind(2L * bytes.length);
    return type;
  }

  private Class<?> libraryClass(ClassLoader owner, String name) throws ClassNotFoundException {
    // Each of the JDK's loaders keeps every name that it is asked for.
    leaveBehind(4L * name.length() + 256);
    Class<?> type = owner.loadClass(name);
    if (owner != SHIM
        && Unsafe.getUnsafe().shouldBeInitialized(type)
        && !unstarted.contains(type)) {
      unstarted.add(type);
    }
    return type;
  }

  private static void leaveBehind(long bytes) {
    if (Seat.running() != null) {
      Seat.running().taken.leaveBehind(bytes);
    }
  }

  /**
   * Tells whether a refused class has been initialised since the robot named it. Extending a class
   * does that, and so does {@code new} before its constructor is refused.
   */
  boolean startedRefusedClass() {
    boolean found = false;
    for (var each = unstarted.iterator(); each.hasNext(); ) {
      Class<?> type = each.next();
      if (!Unsafe.getUnsafe().shouldBeInitialized(type)) {
        each.remove();
        found |= !Policy.allows(Library.nameOf(type));
      }
    }
    return found;
  }

  /** Runs the static initialisers of one of its classes, unless they have run in this battle. */
  public void start(Class<?> type) {
    Unsafe.getUnsafe().ensureClassInitialized(type);
    if (lasting == null) {
      return;
    }
    if (!starters.containsKey(type.getName())) {
      starters.put(type.getName(), LastingCode.starter(type));
    }
    MethodHandle starter = starters.get(type.getName());
    try {
      if (starter != null) {
        starter.invokeExact();
      }
    } catch (Throwable failure) {
      // An initialiser's exceptions come wrapped in an error.
      throw (Error) failure;
    }
  }

  /** Returns the classes to their state before the battle, or false if that cannot be done. */
  boolean reset() {
    return lasting != null && lasting.reset(defined);
  }

  private byte[] runnableClass(String name) throws ClassNotFoundException {
    try {
      // As in classic, the host's Kotlin wins over one in the jar.
      byte[] bytes = library == null ? null : library.runnableClass(name, null);
      return bytes != null ? bytes : code.runnableClass(name, library);
    } catch (SecurityException hostClass) {
      throw new ClassNotFoundException(
          name, Seat.running().forbid("use " + hostClass.getMessage()));
    }
  }

  @Override
  public InputStream getResourceAsStream(String path) {
    byte[] content = code.file(path);
    return content == null ? null : new ByteArrayInputStream(content);
  }
}
