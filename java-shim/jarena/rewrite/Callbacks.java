package jarena.rewrite;

import jarena.policy.Library;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The methods of a package that the JDK or the API can call: overrides, lambdas, and those that
 * streams and loaders look for. A recursion that no {@link CallGraph} shows passes through one.
 */
final class Callbacks {
  private static final Set<String> FOUND_BY_NAME =
      Set.of(
          "<init>()V",
          "readObject(Ljava/io/ObjectInputStream;)V",
          "readObjectNoData()V",
          "readResolve()Ljava/lang/Object;",
          "writeObject(Ljava/io/ObjectOutputStream;)V",
          "writeReplace()Ljava/lang/Object;");

  /** The signatures of the methods that method handles name, in whichever class. */
  private final Set<String> signatures = new HashSet<>(FOUND_BY_NAME);

  /** For each class, the library types that it or a subclass of it has as supertypes. */
  private final Map<String, Set<String>> libraryTypes = new HashMap<>();

  private final Map<String, Set<String>> overridable = new HashMap<>();
  private boolean reflects;

  /** Takes the package's classes, and the supertypes of each with itself among them. */
  Callbacks(List<ClassModel> classes, Map<String, Set<String>> lineages) {
    for (ClassModel type : classes) {
      for (PoolEntry entry : type.constantPool()) {
        if (entry instanceof MethodHandleEntry handle) {
          MemberRefEntry member = handle.reference();
          signatures.add(member.name().stringValue() + member.type().stringValue());
        } else if (entry instanceof MemberRefEntry member) {
          reflects |= callsAnyMethod(member);
        }
      }
    }
    for (Set<String> lineage : lineages.values()) {
      Set<String> shared = new HashSet<>(lineage);
      shared.removeIf(lineages::containsKey);
      for (String type : lineage) {
        libraryTypes.computeIfAbsent(type, unused -> new HashSet<>()).addAll(shared);
      }
    }
  }

  private static boolean callsAnyMethod(MemberRefEntry member) {
    String name = member.name().stringValue();
    return member.owner().asInternalName().startsWith("java/lang/")
        && (name.startsWith("invoke") || name.equals("newInstance"));
  }

  boolean contains(MethodModel method) {
    if (reflects || signatures.contains(CallGraph.signature(method))) {
      return true;
    }
    String owner = method.parent().orElseThrow().thisClass().asInternalName();
    for (String type : libraryTypes.getOrDefault(owner, Set.of())) {
      if (overridable
          .computeIfAbsent(type, Callbacks::overridableNames)
          .contains(method.methodName().stringValue())) {
        return true;
      }
    }
    return false;
  }

  /** It leaves out private methods, which differ between Java's updates. */
  private static Set<String> overridableNames(String type) {
    Set<String> names = new HashSet<>();
    for (Method method : Library.find(type).getDeclaredMethods()) {
      if ((method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0) {
        names.add(method.getName());
      }
    }
    return names;
  }
}
