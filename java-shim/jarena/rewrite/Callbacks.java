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

  /** For each class, the names of the library's methods that it or a subclass of it inherits. */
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
    Map<String, Set<String>> namesOfType = new HashMap<>();
    for (Set<String> lineage : lineages.values()) {
      Set<String> names = new HashSet<>();
      for (String type : lineage) {
        if (!lineages.containsKey(type)) {
          names.addAll(namesOfType.computeIfAbsent(type, Callbacks::overridableNames));
        }
      }
      for (String type : lineage) {
        if (lineages.containsKey(type)) {
          overridable.computeIfAbsent(type, unused -> new HashSet<>()).addAll(names);
        }
      }
    }
  }

  private static boolean callsAnyMethod(MemberRefEntry member) {
    String name = member.name().stringValue();
    return member.owner().asInternalName().startsWith("java/lang/")
        && (name.startsWith("invoke") || name.equals("newInstance"));
  }

  boolean contains(MethodModel method) {
    String owner = method.parent().orElseThrow().thisClass().asInternalName();
    return reflects
        || signatures.contains(CallGraph.signature(method))
        || overridable.getOrDefault(owner, Set.of()).contains(method.methodName().stringValue());
  }

  /** It leaves out private methods, which differ between Java's updates. */
  private static Set<String> overridableNames(String type) {
    Set<String> names = new HashSet<>();
    Class<?> found = Library.find(type);
    for (Method method : found == null ? new Method[0] : found.getDeclaredMethods()) {
      if ((method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0) {
        names.add(method.getName());
      }
    }
    return names;
  }
}
