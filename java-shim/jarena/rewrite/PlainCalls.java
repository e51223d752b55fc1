package jarena.rewrite;

import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.util.Set;

/**
 * The quick library calls that inner loops are made of. None has an effect outside the robot. If
 * one calls the robot back at all, it takes little stack for that, and catches nothing.
 */
final class PlainCalls {
  private static final Set<String> CLASSES =
      Set.of(
          "java/lang/Double",
          "java/lang/Float",
          "java/lang/Math",
          "java/lang/Number",
          "java/lang/StrictMath",
          "robocode/Rules",
          "robocode/util/Utils");

  private static final Set<String> METHODS =
      Set.of(
          "java/lang/Enum.ordinal",
          "java/lang/Integer.compare",
          "java/lang/Integer.intValue",
          "java/lang/Integer.valueOf",
          "java/lang/Long.compare",
          "java/lang/Long.longValue",
          "java/lang/Long.valueOf",
          "java/lang/Object.<init>",
          "java/lang/Object.getClass",
          "java/lang/System.arraycopy",
          "java/util/Arrays.copyOf",
          "java/util/Arrays.fill",
          "java/util/Objects.requireNonNull");

  private static final Set<String> COLLECTIONS =
      Set.of(
          "ArrayDeque",
          "ArrayList",
          "Collection",
          "HashMap",
          "Iterator",
          "LinkedList",
          "List",
          "Map",
          "Set",
          "Vector");

  private static final Set<String> ON_COLLECTIONS =
      Set.of(
          INIT_NAME,
          "add",
          "clear",
          "elementAt",
          "get",
          "hasNext",
          "isEmpty",
          "iterator",
          "next",
          "put",
          "remove",
          "set",
          "size");

  private PlainCalls() {}

  static boolean contains(String owner, String name) {
    if (owner.startsWith("java/util/")
        && COLLECTIONS.contains(owner.substring("java/util/".length()))) {
      return ON_COLLECTIONS.contains(name);
    }
    boolean readsTheGame =
        owner.startsWith("robocode/")
            && (owner.endsWith("Robot") || owner.endsWith("Event"))
            && name.startsWith("get")
            && !name.startsWith("getData");
    return readsTheGame
        || owner.startsWith("java/awt/geom/")
        || owner.startsWith("[") && name.equals("clone")
        || CLASSES.contains(owner)
        || METHODS.contains(owner + "." + name);
  }
}
