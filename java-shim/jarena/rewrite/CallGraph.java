package jarena.rewrite;

import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.reflect.AccessFlag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which of a package's methods call each other, and how much work a call can lead to. A method is
 * <em>bounded</em> if below it lie no recursion, no library calls but {@link PlainCalls}, and
 * little work apart from loops.
 */
final class CallGraph {
  /** The weight of a method that is not bounded. */
  static final int UNBOUNDED = 100_000;

  /** What having loops adds to a method's weight. No short loop can then call the method. */
  private static final int LOOP = 1_000;

  /** A method, or a call that may reach any of several. */
  private static final class Node {
    final boolean isCall;

    /** One entry for each instruction that makes the call, or each call that reaches the method. */
    final List<Node> callers = new ArrayList<>();

    int weight;

    /** How many of its callees have yet to be weighed. With a recursion below it, some stay. */
    int waiting;

    boolean hasBoundedCallee;

    Node(boolean isCall) {
      this.isCall = isCall;
    }

    void calls(Node callee) {
      callee.callers.add(this);
      waiting++;
    }

    int finalWeight() {
      return waiting > 0 ? UNBOUNDED : weight;
    }
  }

  /** A call as the JVM resolves it: the search for the method starts at {@code owner}. */
  private record Call(String owner, String name, String type, Opcode opcode) {}

  /** A class that declares a method. */
  private record Declarer(String name, boolean isInterface, Node method) {}

  private final Map<String, Node> methods = new HashMap<>();
  private final Map<Call, Node> calls = new HashMap<>();

  /** Takes the package's classes, and the supertypes of each with itself among them. */
  CallGraph(List<ClassModel> classes, Map<String, Set<String>> lineages) {
    Map<String, List<Declarer>> declarers = new HashMap<>();
    for (ClassModel type : classes) {
      String name = type.thisClass().asInternalName();
      boolean isInterface = type.flags().has(AccessFlag.INTERFACE);
      for (MethodModel method : type.methods()) {
        Node node = method.code().isPresent() ? read(method.code().get(), type) : new Node(false);
        methods.put(key(method), node);
        declarers
            .computeIfAbsent(signature(method), unused -> new ArrayList<>())
            .add(new Declarer(name, isInterface, node));
      }
    }
    for (Map.Entry<Call, Node> entry : calls.entrySet()) {
      Call call = entry.getKey();
      Set<String> lineage = lineages.getOrDefault(call.owner, Set.of(call.owner));
      boolean staysInside = false;
      for (Declarer declarer : declarers.getOrDefault(call.name + call.type, List.of())) {
        if (mayReach(call, declarer, lineages)) {
          entry.getValue().calls(declarer.method);
          // An interface may be a lambda's, which can stand for any method.
          staysInside |= !declarer.isInterface && lineage.contains(declarer.name);
        }
      }
      entry.getValue().weight = staysInside || isPlain(call, lineage) ? 0 : UNBOUNDED;
    }
    weigh();
  }

  static String signature(MethodModel method) {
    return method.methodName().stringValue() + method.methodType().stringValue();
  }

  static String key(MethodModel method) {
    return method.parent().orElseThrow().thisClass().asInternalName() + "." + signature(method);
  }

  private Node read(CodeModel code, ClassModel type) {
    Node method = new Node(false);
    Set<Label> passed = new HashSet<>();
    boolean loops = false;
    for (CodeElement element : code) {
      if (element instanceof LabelTarget target) {
        passed.add(target.label());
      } else if (element instanceof Instruction instruction) {
        method.weight += InstructionCosts.of(instruction);
        for (Label target : Jumps.targets(instruction)) {
          loops |= passed.contains(target);
        }
        if (instruction instanceof InvokeInstruction call) {
          method.calls(calls.computeIfAbsent(resolved(call, type), unused -> new Node(true)));
        } else if (instruction instanceof InvokeDynamicInstruction) {
          method.weight += UNBOUNDED;
        }
      }
    }
    method.weight = Math.min(method.weight + (loops ? LOOP : 0), UNBOUNDED);
    return method;
  }

  private static Call resolved(InvokeInstruction call, ClassModel caller) {
    ClassEntry owner = call.owner();
    // A call to `super` starts at the direct superclass, whichever one it names.
    if (call.opcode() == Opcode.INVOKESPECIAL
        && !call.isInterface()
        && !call.name().equalsString(INIT_NAME)
        && !owner.equals(caller.thisClass())) {
      owner = caller.superclass().orElse(owner);
    }
    return new Call(
        owner.asInternalName(),
        call.name().stringValue(),
        call.type().stringValue(),
        call.opcode());
  }

  private static boolean isPlain(Call call, Set<String> lineage) {
    for (String type : lineage) {
      if (PlainCalls.contains(type, call.name)) {
        return true;
      }
    }
    return false;
  }

  /** A call through one of the library's types reaches only {@link Callbacks}, and is left out. */
  private static boolean mayReach(Call call, Declarer declarer, Map<String, Set<String>> lineages) {
    Set<String> lineage = lineages.get(call.owner);
    if (lineage == null) {
      return false;
    }
    return switch (call.opcode) {
      // A class can implement an interface with a method that it inherits from an unrelated one.
      case INVOKEINTERFACE -> true;
      case INVOKEVIRTUAL ->
          declarer.isInterface
              || lineage.contains(declarer.name)
              || lineages.get(declarer.name).contains(call.owner);
      default -> lineage.contains(declarer.name);
    };
  }

  /** Works upward from the methods that call nothing. The order does not change the weights. */
  private void weigh() {
    Deque<Node> weighed = new ArrayDeque<>(methods.values());
    weighed.addAll(calls.values());
    weighed.removeIf(node -> node.waiting > 0);
    while (!weighed.isEmpty()) {
      Node callee = weighed.remove();
      for (Node caller : callee.callers) {
        caller.weight =
            caller.isCall
                ? Math.max(caller.weight, callee.weight)
                : Math.min(caller.weight + callee.weight, UNBOUNDED);
        caller.hasBoundedCallee |= callee.weight < UNBOUNDED;
        if (--caller.waiting == 0) {
          weighed.add(caller);
        }
      }
    }
  }

  boolean isBounded(MethodModel method) {
    Node node = methods.get(key(method));
    return node != null && node.finalWeight() < UNBOUNDED;
  }

  /** Tells whether an instruction may call a bounded method, even if it may call others too. */
  boolean mayCallBounded(Instruction step, ClassModel owner) {
    Node node = step instanceof InvokeInstruction call ? calls.get(resolved(call, owner)) : null;
    return node != null && node.hasBoundedCallee;
  }

  /** Returns the most work that the package's methods do for an instruction of this class. */
  int weight(Instruction step, ClassModel owner) {
    if (!(step instanceof InvokeInstruction call)) {
      return step instanceof InvokeDynamicInstruction ? UNBOUNDED : 0;
    }
    Node node = calls.get(resolved(call, owner));
    return node == null ? UNBOUNDED : node.finalWeight();
  }
}
