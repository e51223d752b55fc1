import jarena.policy.Policy;
import jarena.policy.Rule;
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
 * of calls that leads to it. Takes the shim's jar. reviewed.txt explains the kinds.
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

  private final Classes classes;
  private final CallGraph graph;
  private final Map<String, String> findings = new TreeMap<>();

  private Audit(Classes classes) {
    this.classes = classes;
    graph = new CallGraph(classes);
  }

  public static void main(String[] arguments) throws IOException {
    Audit audit = new Audit(new Classes(Path.of(arguments[0])));
    audit.classes.names().stream().filter(Audit::canBeNamed).forEach(audit::admit);
    for (ModuleDescriptor.Provides service : Object.class.getModule().getDescriptor().provides()) {
      service.providers().forEach(name -> audit.graph.construct(name.replace('.', '/')));
    }
    audit.graph.complete();
    audit.graph.callers.keySet().forEach(audit::inspect);
    audit.findings.forEach((finding, way) -> System.out.println(finding + "\t" + way));
  }

  private static boolean canBeNamed(String type) {
    return type.matches("(java|javax|robocode|gl4java)/.*")
        && !Substitutes.covers(type);
  }

  /** Starts from all that a robot may call in a class, and notes the objects that it may read. */
  private void admit(String type) {
    if (!classes.model(type).flags().has(AccessFlag.PUBLIC)) {
      return;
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
        && (ruling.redirect() == null || ruling.redirect().kind() != Rule.Kind.REPLACE)
        && ruling.guards().stream().noneMatch(guard -> LAST_GUARDS.contains(guard.method()));
  }

  private boolean canChange(ClassDesc type) {
    return type.isArray()
        || classes.lineage(internalName(type)).stream()
            .filter(owner -> !NOT_CONTAINERS.matcher(owner).matches())
            .flatMap(owner -> classes.model(owner).methods().stream())
            .anyMatch(
                method ->
                    method.flags().has(AccessFlag.PUBLIC)
                        && !method.flags().has(AccessFlag.STATIC)
                        && CHANGES.matcher(method.methodName().stringValue()).matches());
  }

  private static String internalName(ClassDesc type) {
    return type.descriptorString().replaceAll("^L|;$", "");
  }

  private void inspect(MethodModel method) {
    String owner = Classes.owner(method);
    if (method.flags().has(AccessFlag.NATIVE)) {
      note("native " + owner, method);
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
          note("static " + declarer + "." + field.name(), method);
        }
      } else if (!initialises && readsAnyProperty(code, i)) {
        note("property " + owner + "." + method.methodName(), method);
      }
    }
  }

  /** Tells whether code sets a static field, or may change the object that it holds. */
  private boolean isChanged(FieldInstruction field, List<Instruction> code) {
    if (field.opcode() != Opcode.GETSTATIC) {
      return field.opcode() == Opcode.PUTSTATIC;
    }
    String type = internalName(field.typeSymbol());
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

  private void note(String finding, MethodModel method) {
    if (!findings.containsKey(finding)) {
      List<String> way = new ArrayList<>();
      for (MethodModel step = method; step != null; step = graph.callers.get(step)) {
        way.add(Classes.owner(step).replaceFirst(".*/", "") + "." + step.methodName());
      }
      findings.put(finding, String.join(" < ", way));
    }
  }
}
