import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The class files of the JDK and of the API, by internal name. */
final class Classes {
  private final Map<String, Path> files = new TreeMap<>();
  private final Map<String, ClassModel> models = new HashMap<>();
  private final Map<String, Set<String>> lineages = new HashMap<>();
  private final Map<String, Map<String, MethodModel>> methods = new HashMap<>();

  Classes(Path shim) throws IOException {
    Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
    for (Module module : ModuleLayer.boot().modules()) {
      add(modules.resolve(module.getName()));
    }
    add(FileSystems.newFileSystem(shim).getPath("/"));
    files.keySet().removeIf(name -> name.startsWith("jarena/") || name.equals("module-info"));
  }

  private void add(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(path -> path.toString().endsWith(".class")).toList()) {
        files.put(root.relativize(file).toString().replaceFirst("\\.class$", ""), file);
      }
    }
  }

  Set<String> names() {
    return files.keySet();
  }

  ClassModel model(String name) {
    return models.computeIfAbsent(name, this::parse);
  }

  private ClassModel parse(String name) {
    try {
      return ClassFile.of().parse(files.get(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a class, its superclasses and then its interfaces; nothing if it is unknown. */
  Set<String> lineage(String name) {
    if (!lineages.containsKey(name)) {
      Set<String> lineage = new LinkedHashSet<>();
      if (files.containsKey(name)) {
        lineage.add(name);
        model(name).superclass().ifPresent(type -> lineage.addAll(lineage(type.asInternalName())));
        model(name).interfaces().forEach(type -> lineage.addAll(lineage(type.asInternalName())));
      }
      lineages.put(name, lineage);
    }
    return lineages.get(name);
  }

  static String nameOf(ClassDesc type) {
    return type.descriptorString().replaceAll("^L|;$", "");
  }

  static String signature(MethodModel method) {
    return method.methodName().stringValue() + method.methodType().stringValue();
  }

  static String owner(MethodModel method) {
    return method.parent().orElseThrow().thisClass().asInternalName();
  }

  /** Returns the method that a class itself has with this name and descriptor, or null. */
  MethodModel method(String type, String signature) {
    if (!methods.containsKey(type)) {
      methods.put(type, new HashMap<>());
      model(type).methods().forEach(method -> methods.get(type).put(signature(method), method));
    }
    return methods.get(type).get(signature);
  }

  /** Returns the class that declares a field which code finds in {@code owner}, or null. */
  String declarer(String owner, String field) {
    for (String type : lineage(owner)) {
      for (FieldModel own : model(type).fields()) {
        if (own.fieldName().equalsString(field)) {
          return type;
        }
      }
    }
    return null;
  }
}
