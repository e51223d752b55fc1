package jarena.rewrite;

import jarena.policy.Library;
import jarena.policy.Policy;
import jarena.policy.Ruling;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows a member through a package's own classes to the library class that it comes from. */
final class Hierarchy {
  /** One of the package's classes, with the flags of its members by name and descriptor. */
  private record Own(String parent, List<String> interfaces, Map<String, Integer> members) {}

  private static final int NOT_VIRTUAL = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC;

  private final Map<String, byte[]> library;
  private final Map<String, byte[]> files;
  private final Map<String, Own> parsed = new HashMap<>();

  Hierarchy(Map<String, byte[]> library, Map<String, byte[]> files) {
    this.library = library;
    this.files = files;
  }

  /** Returns the class file that a robot's loader takes for this internal name, or null. */
  byte[] bytes(String type) {
    String path = type + ".class";
    return Library.reserves(type) ? null : library.getOrDefault(path, files.get(path));
  }

  private Own own(String type) {
    Own own = parsed.get(type);
    byte[] bytes = own == null ? bytes(type) : null;
    if (bytes != null) {
      own = new Own("java/lang/Object", List.of(), Map.of());
      try {
        own = summarise(ClassFile.of().parse(bytes));
      } catch (IllegalArgumentException malformed) {
        // It fails in the same way if it is ever loaded.
      }
      parsed.put(type, own);
    }
    return own;
  }

  private static Own summarise(ClassModel model) {
    List<String> interfaces = new ArrayList<>();
    for (ClassEntry implemented : model.interfaces()) {
      interfaces.add(implemented.asInternalName());
    }
    Map<String, Integer> members = new HashMap<>();
    for (MethodModel method : model.methods()) {
      String key = method.methodName().stringValue() + "." + method.methodType().stringValue();
      members.put(key, method.flags().flagsMask());
    }
    for (FieldModel field : model.fields()) {
      String key = field.fieldName().stringValue() + "." + field.fieldType().stringValue();
      members.put(key, field.flags().flagsMask());
    }
    String parent = model.superclass().isPresent() ? model.superclass().get().asInternalName() : "";
    return new Own(parent, interfaces, members);
  }

  /** Returns a type and all its supertypes. */
  Set<String> lineage(String type) {
    Set<String> lineage = new LinkedHashSet<>();
    collect(type, lineage);
    return lineage;
  }

  private void collect(String type, Set<String> lineage) {
    Own own = own(type);
    if (own == null) {
      lineage.addAll(Library.lineage(type));
    } else if (lineage.add(type)) {
      collect(own.parent, lineage);
      for (String implemented : own.interfaces) {
        collect(implemented, lineage);
      }
    }
  }

  /** Rules on a member as an instruction names it. */
  Ruling ruling(String owner, String name, String descriptor) {
    if (owner.startsWith("jarena/")) {
      // Only rewriting puts these in: the rewriter turns away a class that names one itself.
      return Ruling.FREE;
    }
    if (own(owner) == null) {
      return Policy.on(owner.startsWith("[") ? "java/lang/Object" : owner, name, descriptor);
    }
    return inherited(owner, name, descriptor, 0);
  }

  /** Rules on what a class inherits, unless a member without the ignored flags hides it. */
  private Ruling inherited(String type, String name, String descriptor, int ignored) {
    String base = type;
    // The count ends a circle of superclasses, which the JVM goes on to reject.
    for (int steps = 0; own(base) != null; steps++) {
      Integer flags = own(base).members.get(name + "." + descriptor);
      if ((flags != null && (flags & ignored) == 0) || steps > parsed.size()) {
        return Ruling.FREE;
      }
      base = own(base).parent;
    }
    Set<String> lineage = lineage(type);
    String source = base;
    if (Policy.allows(base)) {
      for (String other : lineage) {
        boolean unrelated = own(other) == null && !Library.lineage(base).contains(other);
        if (unrelated && !Policy.allows(other) && Library.hasMethod(other, name)) {
          source = other;
        }
      }
    }
    return Library.lineage(base).isEmpty()
        ? Ruling.FREE
        : Policy.on(source, lineage, name, descriptor);
  }

  /**
   * Returns the methods, as name, dot and descriptor, with which a class answers for one of the
   * package's interfaces by inheriting a library method that has a rule. A call through the
   * interface would get round that rule.
   */
  Set<String> exposedMethods(String type) {
    Set<String> exposed = new LinkedHashSet<>();
    Set<String> superclasses = new LinkedHashSet<>();
    String base = type;
    while (own(base) != null && superclasses.add(base)) {
      base = own(base).parent;
    }
    for (String implemented : lineage(type)) {
      if (own(implemented) == null || superclasses.contains(implemented)) {
        continue;
      }
      for (Map.Entry<String, Integer> member : own(implemented).members.entrySet()) {
        String key = member.getKey();
        String name = key.substring(0, key.indexOf('.'));
        if ((member.getValue() & NOT_VIRTUAL) == 0
            && !inherited(type, name, key.substring(name.length() + 1), NOT_VIRTUAL).isFree()
            && Library.hasMethod(base, name)) {
          exposed.add(key);
        }
      }
    }
    return exposed;
  }
}
