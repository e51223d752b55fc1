import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.AccessFlag;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Writes api.txt and jdk.txt of src/jar/check, given the shim's jar and a folder. */
public final class Tables {
  private static final int VISIBLE = ClassFile.ACC_PUBLIC | ClassFile.ACC_PROTECTED;
  private static final Map<String, ClassModel> CLASSES = new TreeMap<>();

  private Tables() {}

  public static void main(String[] arguments) throws Exception {
    Set<String> packages = new TreeSet<>();
    Set<String> base = new TreeSet<>();
    for (ModuleReference module : ModuleFinder.ofSystem().findAll()) {
      readModule(module, packages, base);
    }
    Set<String> api = new TreeSet<>();
    for (String type : readApi(arguments[0])) {
      addLineage(type, api);
    }

    List<String> lines = new ArrayList<>();
    lines.add(
        "# The API's classes and their ancestors, each with its parents and then its members.");
    lines.add("# Written by tests/check/Tables.java.");
    for (String type : api) {
      lines.add("api " + withParents(type));
      lines.addAll(members(CLASSES.get(type)));
    }
    write(Path.of(arguments[1], "api.txt"), lines);

    lines.clear();
    lines.add("# The JDK's packages. A `listed` one has all its public classes here, with their");
    lines.add("# parents; any other only its throwables, and the classes that can inherit a rule");
    lines.add("# of the policy. Written by tests/check/Tables.java.");
    Set<String> ruled = ownersOfRules(arguments[0]);
    for (String name : packages) {
      lines.add((base.contains(name) ? "listed " : "package ") + name);
    }
    for (String type : CLASSES.keySet()) {
      Set<String> lineage = new TreeSet<>();
      if (isPublic(type) && packages.contains(packageOf(type)) && !api.contains(type)) {
        addLineage(type, lineage);
        boolean inheritsRule =
            lineage.stream().anyMatch(one -> !one.equals(type) && ruled.contains(one));
        if (base.contains(packageOf(type))
            || lineage.contains("java/lang/Throwable")
            || inheritsRule) {
          lines.add("class " + withParents(type).replace(" java/lang/Object", ""));
        }
      }
    }
    write(Path.of(arguments[1], "jdk.txt"), lines);
  }

  /** Returns the classes with a rule for a member, but for Object, which needs no listing. */
  private static Set<String> ownersOfRules(String shim) throws Exception {
    Pattern memberRule = Pattern.compile("^\\w+ +([\\w/$]+)\\.", Pattern.MULTILINE);
    Set<String> owners = new TreeSet<>();
    try (ZipFile jar = new ZipFile(shim)) {
      for (ZipEntry entry : jar.stream().toList()) {
        if (entry.getName().matches("jarena/policy/.*\\.txt")) {
          String text =
              new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
          memberRule.matcher(text).results().forEach(rule -> owners.add(rule.group(1)));
        }
      }
    }
    owners.remove("java/lang/Object");
    return owners;
  }

  private static void write(Path file, List<String> lines) throws Exception {
    Files.writeString(file, String.join("\n", lines) + "\n");
  }

  private static void readModule(ModuleReference module, Set<String> packages, Set<String> base)
      throws Exception {
    String name = module.descriptor().name();
    // The other modules differ between platforms and builds.
    if (!name.startsWith("java.") && !name.equals("jdk.unsupported")) {
      return;
    }
    Set<String> exported = new TreeSet<>();
    for (ModuleDescriptor.Exports export : module.descriptor().exports()) {
      if (!export.isQualified()) {
        exported.add(export.source().replace('.', '/'));
      }
    }
    packages.addAll(exported);
    if (name.equals("java.base")) {
      base.addAll(exported);
    }
    try (ModuleReader reader = module.open()) {
      for (String file : reader.list().toList()) {
        if (file.endsWith(".class") && exported.contains(packageOf(file))) {
          add(reader.open(file).orElseThrow().readAllBytes());
        }
      }
    }
  }

  private static List<String> readApi(String shim) throws Exception {
    List<String> types = new ArrayList<>();
    try (ZipFile jar = new ZipFile(shim)) {
      for (ZipEntry entry : jar.stream().toList()) {
        if (entry.getName().matches("(robocode|gl4java)/.*\\.class")) {
          types.add(add(jar.getInputStream(entry).readAllBytes()));
        }
      }
    }
    return types.stream().filter(Tables::isPublic).toList();
  }

  private static String add(byte[] bytes) {
    ClassModel model = ClassFile.of().parse(bytes);
    CLASSES.put(model.thisClass().asInternalName(), model);
    return model.thisClass().asInternalName();
  }

  private static boolean isPublic(String type) {
    return CLASSES.get(type).flags().has(AccessFlag.PUBLIC);
  }

  private static String packageOf(String type) {
    return type.substring(0, Math.max(0, type.lastIndexOf('/')));
  }

  private static List<String> parents(String type) {
    List<String> parents = new ArrayList<>();
    ClassModel model = CLASSES.get(type);
    model.superclass().ifPresent(parent -> parents.add(parent.asInternalName()));
    model.interfaces().forEach(parent -> parents.add(parent.asInternalName()));
    return parents.stream().filter(CLASSES::containsKey).toList();
  }

  private static void addLineage(String type, Set<String> lineage) {
    if (lineage.add(type)) {
      parents(type).forEach(parent -> addLineage(parent, lineage));
    }
  }

  /** The JDK's hidden classes are left out, and their own parents stand in for them. */
  private static String withParents(String type) {
    StringBuilder line = new StringBuilder(type);
    for (String parent : parents(type)) {
      String own = withParents(parent);
      boolean shown = isPublic(parent) || parent.startsWith("robocode/");
      line.append(shown ? " " + parent : own.substring(parent.length()));
    }
    return line.toString();
  }

  private static Set<String> members(ClassModel model) {
    Set<String> members = new TreeSet<>();
    model.fields().stream()
        .filter(field -> (field.flags().flagsMask() & VISIBLE) != 0)
        .forEach(field -> members.add("  " + field.fieldName() + " " + field.fieldType()));
    model.methods().stream()
        .filter(method -> (method.flags().flagsMask() & VISIBLE) != 0)
        .forEach(method -> members.add("  " + method.methodName() + " " + method.methodType()));
    return members;
  }
}
