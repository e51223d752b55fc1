package jarena.policy;

import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The classes that robots share: the JDK's, the API's and the host's. */
public final class Library {
  private static final Map<String, Set<String>> LINEAGES = new ConcurrentHashMap<>();

  private Library() {}

  /** Tells whether a jar's class of this internal name is ignored. */
  public static boolean reserves(String type) {
    return type.startsWith("java/")
        || type.startsWith("javax/") && isInJdkPackage(type)
        || type.startsWith("robocode/")
        || type.startsWith("gl4java/")
        || type.startsWith("jarena/");
  }

  private static boolean isInJdkPackage(String type) {
    String name = type.substring(0, type.lastIndexOf('/')).replace('/', '.');
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getPackages().contains(name)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the class with this internal name, or null. */
  public static Class<?> find(String type) {
    try {
      return Class.forName(type.replace('/', '.'), false, Library.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError missing) {
      return null;
    }
  }

  /** Returns a class, its superclasses and then its interfaces; nothing if it does not exist. */
  public static Set<String> lineage(String type) {
    Set<String> lineage = LINEAGES.get(type);
    if (lineage == null) {
      Class<?> found = find(type);
      if (found == null) {
        return Set.of();
      }
      lineage = new LinkedHashSet<>();
      collect(found, lineage);
      lineage.add("java/lang/Object");
      LINEAGES.put(type, lineage);
    }
    return lineage;
  }

  private static void collect(Class<?> type, Set<String> lineage) {
    if (type != null && lineage.add(nameOf(type))) {
      collect(type.getSuperclass(), lineage);
      for (Class<?> implemented : type.getInterfaces()) {
        collect(implemented, lineage);
      }
    }
  }

  /** Returns a class's internal name. */
  public static String nameOf(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  /** Tells whether a class has a public method of this name. */
  public static boolean hasMethod(String type, String name) {
    Class<?> found = find(type);
    for (Method method : found == null ? new Method[0] : found.getMethods()) {
      if (method.getName().equals(name)) {
        return true;
      }
    }
    return false;
  }
}
