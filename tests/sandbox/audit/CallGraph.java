import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The methods that some calls can lead to, by rapid type analysis: a virtual call goes to every
 * class that reachable code makes objects of.
 */
final class CallGraph {
  private final Classes classes;
  private final Set<String> stops;

  /** Each reachable method, and the one that first led to it. */
  final Map<MethodModel, MethodModel> callers = new LinkedHashMap<>();

  private final Deque<MethodModel> unread = new ArrayDeque<>();
  private final Set<String> made = new HashSet<>();
  private final Map<String, List<String>> madeSubtypes = new HashMap<>();
  private final Map<String, Set<String>> virtualCalls = new HashMap<>();
  private MethodModel reading;

  /** Takes the methods, as {@code owner.name}, at which to stop. */
  CallGraph(Classes classes, Set<String> stops) {
    this.classes = classes;
    this.stops = stops;
  }

  void callDirectly(String owner, String signature) {
    if (signature.startsWith("<init>")) {
      initialise(owner);
    }
    for (String type : classes.lineage(owner)) {
      MethodModel method = classes.method(type, signature);
      if (method != null && !method.flags().has(AccessFlag.ABSTRACT)) {
        if (!callers.containsKey(method)) {
          callers.put(method, reading);
          unread.add(method);
          initialise(type);
        }
        // Of several default methods, any may be the one.
        if (!classes.model(type).flags().has(AccessFlag.INTERFACE)) {
          return;
        }
      }
    }
  }

  void callVirtually(String owner, String signature) {
    if (virtualCalls.computeIfAbsent(owner, _ -> new LinkedHashSet<>()).add(signature)) {
      for (String type : List.copyOf(madeSubtypes.getOrDefault(owner, List.of()))) {
        callDirectly(type, signature);
      }
    }
  }

  void make(String name) {
    if (made.add(name)) {
      for (String type : classes.lineage(name)) {
        madeSubtypes.computeIfAbsent(type, _ -> new ArrayList<>()).add(name);
        for (String signature : virtualCalls.getOrDefault(type, Set.of())) {
          callDirectly(name, signature);
        }
      }
    }
  }

  /** Reflection makes objects of this class. */
  void construct(String name) {
    make(name);
    callDirectly(name, "<init>()V");
  }

  void initialise(String name) {
    for (String type : classes.lineage(name)) {
      MethodModel initialiser = classes.method(type, "<clinit>()V");
      if (initialiser != null && !callers.containsKey(initialiser)) {
        callers.put(initialiser, reading);
        unread.add(initialiser);
      }
    }
  }

  boolean stopsAt(MethodModel method) {
    return stops.contains(Classes.owner(method) + "." + method.methodName());
  }

  void complete() {
    while (!unread.isEmpty()) {
      reading = unread.remove();
      if (!stopsAt(reading)) {
        reading.code().ifPresent(code -> code.forEach(this::read));
      }
    }
  }

  private void read(CodeElement element) {
    switch (element) {
      case NewObjectInstruction made -> make(made.className().asInternalName());
      case FieldInstruction field -> initialise(field.owner().asInternalName());
      case InvokeInstruction call -> {
        String owner = call.owner().asInternalName();
        String signature = call.name().stringValue() + call.type().stringValue();
        if (call.opcode() == Opcode.INVOKESTATIC || call.opcode() == Opcode.INVOKESPECIAL) {
          callDirectly(owner, signature);
        } else {
          callVirtually(owner, signature);
        }
      }
      case InvokeDynamicInstruction site -> {
        make(Classes.nameOf(site.typeSymbol().returnType()));
        site.bootstrapArgs().forEach(this::readConstant);
      }
      case ConstantInstruction constant -> readConstant(constant.constantValue());
      default -> {}
    }
  }

  private void readConstant(ConstantDesc constant) {
    if (constant instanceof DirectMethodHandleDesc handle) {
      String owner = Classes.nameOf(handle.owner());
      if (handle.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
        make(owner);
      }
      String signature = handle.methodName() + handle.lookupDescriptor();
      if (handle.kind().name().endsWith("VIRTUAL")) {
        callVirtually(owner, signature);
      } else {
        callDirectly(owner, signature);
      }
    } else if (constant instanceof String text && text.startsWith("sun.")) {
      // That is how the JDK finds its locale data, its calendars and its algorithms.
      construct(text.replace('.', '/'));
    }
  }
}
