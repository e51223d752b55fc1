package jarena.host.loading;

import jarena.host.RobotContext;
import jarena.policy.Library;
import jarena.policy.Policy;
import jarena.reuse.ReusableCode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.FieldModel;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import jdk.internal.misc.Unsafe;

/** Gives one robot its own copy of its classes, and of the host only the API and the runtime. */
public final class RobotLoader extends ClassLoader {
  private static final ClassLoader SHIM = RobotLoader.class.getClassLoader();

  /** How its classes are reset for another battle, or null if it serves only one. */
  final ReusableCode reusable;

  private final List<Class<?>> defined = new ArrayList<>();

  /** The JDK's classes that had not been initialised when the robot first named them. */
  private final List<Class<?>> uninitialised = new ArrayList<>();

  private final RobotPackage code;
  private final RobotPackage library;
  private final Map<String, Logger> loggers = new HashMap<>();
  private final List<Field> numberedFields = new ArrayList<>();
  private final Map<String, MethodHandle> starters = new HashMap<>();
  private final Map<Field, Boolean> freshFields = new HashMap<>();

  RobotLoader(RobotPackage code, RobotPackage library, ReusableCode reusable) {
    super(getPlatformClassLoader());
    this.code = code;
    this.library = library;
    this.reusable = reusable;
  }

  /** Returns the robot's loggers by name, which last as long as its static fields. */
  public Map<String, Logger> loggers() {
    return loggers;
  }

  /** Returns the fields to which {@code OwnUnsafe} has given offsets, in that order. */
  public List<Field> numberedFields() {
    return numberedFields;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("robocode.control.")) {
      return placeholder(name);
    }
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
    bytes = reusable == null ? bytes : code.reusableClass(name, bytes, reusable);
    Class<?> type = defineClass(name, bytes, 0, bytes.length);
    defined.add(type);
    addRetained(2L * bytes.length);
    return type;
  }

  /**
   * Returns an empty interface in place of a class of the control API, which no worker has. Java
   * can then verify a robot whose {@code main} method starts battles.
   */
  private Class<?> placeholder(String name) {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    int flags = ClassFile.ACC_PUBLIC | ClassFile.ACC_INTERFACE | ClassFile.ACC_ABSTRACT;
    byte[] bytes = ClassFile.of().build(ClassDesc.of(name), type -> type.withFlags(flags));
    addRetained(4L * name.length() + 1024);
    return defineClass(name, bytes, 0, bytes.length);
  }

  private Class<?> libraryClass(ClassLoader owner, String name) throws ClassNotFoundException {
    // Each of the JDK's loaders keeps every name that it is asked for.
    addRetained(4L * name.length() + 256);
    Class<?> type = owner.loadClass(name);
    if (owner != SHIM
        && Unsafe.getUnsafe().shouldBeInitialized(type)
        && !uninitialised.contains(type)) {
      uninitialised.add(type);
    }
    return type;
  }

  private static void addRetained(long bytes) {
    if (RobotContext.running() != null) {
      RobotContext.running().usage.addRetained(bytes);
    }
  }

  /**
   * Tells whether a refused class has been initialised since the robot named it. Extending a class
   * does that, and so does {@code new} before its constructor is refused.
   */
  public boolean startedRefusedClass() {
    boolean found = false;
    for (var each = uninitialised.iterator(); each.hasNext(); ) {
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
    if (reusable == null) {
      return;
    }
    if (!starters.containsKey(type.getName())) {
      starters.put(type.getName(), ReusableCode.starter(type));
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

  /** Tells whether a field is more than an addition for keeping its class. */
  public boolean isInFreshClass(Field field) {
    Boolean known = freshFields.get(field);
    if (known == null) {
      known = false;
      byte[] fresh = code.runnableClass(field.getDeclaringClass().getName(), library);
      for (FieldModel own : ClassFile.of().parse(fresh).fields()) {
        known |= own.fieldName().equalsString(field.getName());
      }
      freshFields.put(field, known);
    }
    return known;
  }

  /** Returns the classes to their state before the battle, or false if that cannot be done. */
  boolean reset() {
    loggers.clear();
    return reusable != null && reusable.reset(defined);
  }

  private byte[] runnableClass(String name) throws ClassNotFoundException {
    try {
      // As in classic, the host's Kotlin wins over one in the jar.
      byte[] bytes = library == null ? null : library.runnableClass(name, null);
      return bytes != null ? bytes : code.runnableClass(name, library);
    } catch (SecurityException hostClass) {
      throw new ClassNotFoundException(
          name, RobotContext.running().forbid("use " + hostClass.getMessage()));
    }
  }

  /** Returns a file of the robot's package, or null. The bytes are shared, and must not change. */
  public byte[] file(String path) {
    return code.file(path);
  }

  @Override
  public URL getResource(String path) {
    byte[] content = file(path);
    return content == null ? null : ResourceUrls.of(path, content);
  }

  @Override
  public Enumeration<URL> getResources(String path) {
    URL url = getResource(path);
    return Collections.enumeration(url == null ? List.of() : List.of(url));
  }

  @Override
  public InputStream getResourceAsStream(String path) {
    byte[] content = file(path);
    return content == null ? null : new ByteArrayInputStream(content);
  }
}
