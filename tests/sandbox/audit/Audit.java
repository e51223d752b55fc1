import jarena.policy.Policy;
import jarena.policy.Ruling;
import jarena.rewrite.Substitutes;
import java.io.IOException;
import java.lang.classfile.AccessFlags;
import java.lang.classfile.CodeElement;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.AccessFlag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Prints the JVM-wide state that the policy leaves within a robot's reach, each piece with a chain
 * of calls that leads to it. Takes the shim's jar, and then the methods at which to stop.
 * reviewed.txt explains the kinds.
 */
final class Audit {
  private static final Pattern CHANGES =
      Pattern.compile(
          "(accumulate|add|clear|compareAnd|compute|decrement|getAnd|getOrCreate|increment|intern"
              + "|merge|next|offer|poll|push|put|register|remove|replace|set|update).*");

  /** Their methods change what they are given, or return a new object. */
  private static final Pattern NOT_CONTAINERS =
      Pattern.compile(
          "java/lang/(String|invoke/VarHandle)|java/math/.*|.*FieldUpdater|jdk/internal/access/.*"
              + "|jdk/internal/misc/(Unsafe|ScopedMemoryAccess)");

  /** After these guards, the call is not made, or the worker plays no further battle. */
  private static final Set<String> LAST_GUARDS = Set.of("needsFonts", "retire");

  private static final List<String> MADE_BY_THE_JVM =
      List.of(
          "java/lang/Class",
          "java/lang/Module",
          "java/lang/VirtualThread",
          "java/lang/reflect/Constructor",
          "java/lang/reflect/Field",
          "java/lang/reflect/Method",
          "java/lang/reflect/Parameter",
          "java/lang/reflect/RecordComponent");

  private final Classes classes;
  private final CallGraph graph;
  private final Map<String, String> findings = new TreeMap<>();

  private Audit(Classes classes, Set<String> stops) {
    this.classes = classes;
    graph = new CallGraph(classes, stops);
  }

  public static void main(String[] arguments) throws IOException {
    Set<String> stops = Set.copyOf(List.of(arguments).subList(1, arguments.length));
    Audit audit = new Audit(new Classes(Path.of(arguments[0])), stops);
    MADE_BY_THE_JVM.forEach(audit.graph::make);
    audit.classes.names().stream().filter(audit::canBeNamed).forEach(audit::admit);
    for (ModuleDescriptor.Provides service : Object.class.getModule().getDescriptor().provides()) {
      service.providers().forEach(name -> audit.graph.construct(name.replace('.', '/')));
    }
    audit.graph.complete();
    audit.graph.callers.keySet().forEach(audit::inspect);
    audit.findings.forEach((finding, way) -> System.out.println(finding + "\t" + way));
  }

  private boolean canBeNamed(String type) {
    String name = type.substring(0, type.lastIndexOf('/')).replace('/', '.');
    return ModuleLayer.boot().modules().stream()
            .noneMatch(module -> module.getPackages().contains(name) && !module.isExported(name))
        && !Substitutes.covers(type)
        && classes.model(type).flags().has(AccessFlag.PUBLIC);
  }

  /** Starts from all that a robot may call in a class, and notes the objects that it may read. */
  private void admit(String type) {
    if (classes.model(type).flags().has(AccessFlag.INTERFACE) && Policy.allows(type)) {
      graph.make(type);
    }
    for (String declarer : classes.lineage(type)) {
      for (MethodModel method : classes.model(declarer).methods()) {
        String name = method.methodName().stringValue();
        boolean constructs = name.equals("<init>");
        if ((!constructs || declarer.equals(type))
            && isReached(type, method.flags(), name, method.methodType().stringValue())) {
          if (constructs) {
            graph.make(type);
          }
          if (constructs || method.flags().has(AccessFlag.STATIC)) {
            graph.callDirectly(type, Classes.signature(method));
          } else {
            graph.callVirtually(type, Classes.signature(method));
          }
        }
      }
    }
    for (FieldModel field : classes.model(type).fields()) {
      String name = field.fieldName().stringValue();
      if (field.flags().has(AccessFlag.STATIC)
          && isReached(type, field.flags(), name, field.fieldType().stringValue())) {
        graph.initialise(type);
        if (!field.flags().has(AccessFlag.FINAL) || canChange(field.fieldTypeSymbol())) {
          findings.put("public " + type + "." + name, field.fieldType().stringValue());
        }
      }
    }
  }

  private boolean isReached(String type, AccessFlags flags, String name, String descriptor) {
    if (!flags.has(AccessFlag.PUBLIC) && !flags.has(AccessFlag.PROTECTED)) {
      return false;
    }
    Ruling ruling = Policy.on(type, classes.lineage(type), name, descriptor);
    return !ruling.refused()
        && ruling.redirect() == null
        && ruling.guards().stream().noneMatch(guard -> LAST_GUARDS.contains(guard.method()));
  }

  private boolean canChange(ClassDesc type) {
    return type.isArray()
        || classes.lineage(Classes.nameOf(type)).stream()
            .filter(owner -> !NOT_CONTAINERS.matcher(owner).matches())
            .flatMap(owner -> classes.model(owner).methods().stream())
            .anyMatch(
                method ->
                    method.flags().has(AccessFlag.PUBLIC)
                        && !method.flags().has(AccessFlag.STATIC)
                        && CHANGES.matcher(method.methodName().stringValue()).matches());
  }

  private void inspect(MethodModel method) {
    String owner = Classes.owner(method);
    if (graph.stopsAt(method)) {
      note("stop " + owner + "." + method.methodName(), method, "");
      return;
    }
    if (method.flags().has(AccessFlag.NATIVE)) {
      note("native " + owner + "." + method.methodName(), method, "");
    }
    List<Instruction> code = new ArrayList<>();
    for (CodeElement element : method.code().map(body -> body.elementList()).orElse(List.of())) {
      if (element instanceof Instruction instruction) {
        code.add(instruction);
      }
    }
    boolean initialises = method.methodName().equalsString("<clinit>");
    for (int i = 0; i < code.size(); i++) {
      if (code.get(i) instanceof FieldInstruction field && isChanged(field, code)) {
        String declarer = classes.declarer(field.owner().asInternalName(), field.name().toString());
        if (declarer != null && !(initialises && declarer.equals(owner))) {
          note("changes " + owner + "." + method.methodName(), method, field.name() + " in ");
        }
      } else if (!initialises && readsAnyProperty(code, i)) {
        note("property " + owner + "." + method.methodName(), method, "");
      }
    }
  }

  /** Tells whether code sets a static field, or may change the object that it holds. */
  private boolean isChanged(FieldInstruction field, List<Instruction> code) {
    if (field.opcode() != Opcode.GETSTATIC) {
      return field.opcode() == Opcode.PUTSTATIC;
    }
    String type = Classes.nameOf(field.typeSymbol());
    for (Instruction instruction : code) {
      if (instruction.opcode() == Opcode.AASTORE && type.matches("\\[[L\\[].*")
          || instruction instanceof InvokeInstruction call
              && call.opcode() != Opcode.INVOKESTATIC
              && call.owner().name().equalsString(type)
              && (CHANGES.matcher(call.name()).matches() || type.matches(".*(ClassValue|Local)"))
              && !NOT_CONTAINERS.matcher(type).matches()) {
        return true;
      }
    }
    return false;
  }

  private static boolean readsAnyProperty(List<Instruction> code, int place) {
    if (code.get(place) instanceof InvokeInstruction call
        && call.owner().name().equalsString("java/lang/System")
        && call.name().stringValue().matches("getProperty|getenv")) {
      int key = place - call.typeSymbol().parameterCount();
      return key == place || !(code.get(key) instanceof ConstantInstruction);
    }
    return false;
  }

  private void note(String finding, MethodModel method, String detail) {
    if (!findings.containsKey(finding)) {
      List<String> way = new ArrayList<>();
      for (MethodModel step = method; step != null; step = graph.callers.get(step)) {
        way.add(Classes.owner(step).replaceFirst(".*/", "") + "." + step.methodName());
      }
      findings.put(finding, detail + String.join(" < ", way));
    }
  }
}
