package jarena.rewrite;

import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.DiscontinuedInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Makes one method count its work and its depth. It pays for all of its code when it is entered,
 * and for a loop's code at every jump back, whichever branches are really taken. {@link
 * LimitChecks} says which of these payments can stop the robot.
 */
final class Metering implements CodeTransform {
  /** A method may have 65,535 bytes, and a long one needs its room for the other additions. */
  private static final int LONGEST_METHOD = 20_000;

  private static final ClassDesc METER = ClassDesc.of("jarena.runtime.Meter");
  private static final MethodTypeDesc SPEND = MethodTypeDesc.of(CD_void, CD_int);
  private static final MethodTypeDesc ENTER = MethodTypeDesc.of(CD_long, CD_int);
  private static final MethodTypeDesc CAUGHT = MethodTypeDesc.of(CD_void, CD_Throwable, CD_long);
  private static final ClassDesc PROFILING = ClassDesc.of("jarena.runtime.Profiling");
  private static final MethodTypeDesc AT = MethodTypeDesc.of(CD_void, CD_String, CD_long);

  /** A method this small that calls no other is covered by what its caller pays. */
  private static final int SMALL = 100;

  /** Long code mostly jumps over itself, so no single payment is higher. */
  private static final int MAX_PAYMENT = 5_000;

  /** The method as a profile lists it, or null if there is no profile. */
  private final String profiledAs;

  /** Null unless the method is for a debugger. */
  private final SourcePlaces source;

  private final int methodWork;
  private final boolean paysOnEntry;
  private final boolean checksEntry;
  private final boolean countsDepth;

  // Places among the method's instructions.
  private final BitSet sparedLoops;
  private final BitSet exits;

  private final Map<Label, Integer> workBefore = new HashMap<>();
  private final Map<Label, Label> detours = new LinkedHashMap<>();
  private int work;
  private int instructions;
  private int outerDepth;

  Metering(CodeModel method, LimitChecks checks, boolean debugs, boolean profiles) {
    source = debugs ? new SourcePlaces(method) : null;
    profiledAs = profiles ? describe(method.parent().orElseThrow()) : null;
    int total = 0;
    boolean nests = !method.exceptionHandlers().isEmpty();
    for (CodeElement element : method) {
      if (element instanceof Instruction instruction) {
        total += InstructionCosts.of(instruction);
        nests |= InstructionCosts.mayRecurse(instruction);
      }
    }
    boolean free =
        makesConstants(method.parent().orElseThrow()) && method.exceptionHandlers().isEmpty();
    methodWork = free ? 0 : Math.min(total, MAX_PAYMENT);
    paysOnEntry = nests && !free || methodWork > SMALL;
    checksEntry = !checks.sparesEntry(method);
    // A profile finds a method's caller by its depth.
    countsDepth = nests && !free && (checksEntry || profiles);
    LimitChecks inside = takesExtras(method) ? checks : LimitChecks.EVERYWHERE;
    sparedLoops = inside.sparedLoops(method);
    exits = inside.exits(method, sparedLoops);
  }

  /** Tells whether a method takes more additions than those that it cannot go without. */
  static boolean takesExtras(CodeModel method) {
    return !makesConstants(method.parent().orElseThrow())
        && !(method instanceof CodeAttribute code && code.codeLength() > LONGEST_METHOD);
  }

  private static String describe(MethodModel method) {
    String owner = method.parent().orElseThrow().thisClass().asInternalName().replace('/', '.');
    StringJoiner text =
        new StringJoiner(", ", owner + "." + method.methodName().stringValue() + "(", ")");
    for (ClassDesc parameter : method.methodTypeSymbol().parameterList()) {
      text.add(parameter.displayName());
    }
    return text.toString();
  }

  /**
   * A worker that keeps a robot's classes runs some of these only once, so entering them is free.
   */
  static boolean makesConstants(MethodModel method) {
    String name = method.methodName().stringValue();
    boolean inEnum = method.parent().orElseThrow().flags().has(AccessFlag.ENUM);
    // The JDK calls `values` once for each class, and keeps the answer.
    boolean lists =
        (name.equals("values") || name.equals("$values"))
            && method.methodType().stringValue().startsWith("()[");
    return name.equals("<clinit>") || inEnum && (name.equals("<init>") || lists);
  }

  @Override
  public void atStart(CodeBuilder code) {
    if (countsDepth) {
      outerDepth = code.allocateLocal(TypeKind.LONG);
      nameThePayer(code, false);
      code.loadConstant(methodWork);
      code.invokestatic(METER, checksEntry ? "enter" : "enterProfiled", ENTER).lstore(outerDepth);
    } else if (paysOnEntry) {
      pay(code, methodWork, checksEntry ? "spend" : "count");
    }
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (element instanceof ExceptionCatch range) {
      detours.putIfAbsent(range.handler(), code.newLabel());
      Label detour = detours.get(range.handler());
      code.exceptionCatch(range.tryStart(), range.tryEnd(), detour, range.catchType());
      return;
    }
    if (element instanceof LabelTarget target) {
      workBefore.put(target.label(), work);
    } else if (element instanceof Instruction instruction) {
      if (exits.get(instructions)) {
        code.invokestatic(METER, "check", MTD_void);
      }
      work += InstructionCosts.of(instruction);
      int loop = loopWork(instruction);
      if (loop > 0) {
        pay(code, Math.min(loop, MAX_PAYMENT), sparedLoops.get(instructions) ? "count" : "spend");
      } else if (countsDepth && instruction instanceof ReturnInstruction) {
        code.lload(outerDepth).putstatic(METER, "depth", CD_long);
      }
      instructions++;
    }
    code.with(element);
  }

  /** Handlers are reached by way of code outside every try block, where a stop cannot be caught. */
  @Override
  public void atEnd(CodeBuilder code) {
    for (Map.Entry<Label, Label> detour : detours.entrySet()) {
      Label end = source == null ? null : code.newLabel();
      if (end != null) {
        source.imitate(code, detour.getKey(), end);
      }
      nameThePayer(code.labelBinding(detour.getValue()), true);
      code.dup().lload(outerDepth).invokestatic(METER, "caught", CAUGHT).goto_(detour.getKey());
      if (end != null) {
        code.labelBinding(end);
      }
    }
  }

  /** Returns the work of the code that the instruction may jump back over, or 0. */
  private int loopWork(Instruction instruction) {
    // Where `jsr` and `ret` go is not worth working out.
    int most = instruction instanceof DiscontinuedInstruction ? SMALL : 0;
    for (Label target : Jumps.targets(instruction)) {
      most = Math.max(most, work - workBefore.getOrDefault(target, work));
    }
    return most;
  }

  /** Takes whether the method has counted its own depth by then. */
  private void nameThePayer(CodeBuilder code, boolean hasEntered) {
    if (profiledAs == null) {
      return;
    }
    code.ldc(profiledAs);
    if (hasEntered) {
      code.lload(outerDepth);
    } else {
      code.getstatic(METER, "depth", CD_long);
    }
    code.invokestatic(PROFILING, "at", AT);
  }

  private void pay(CodeBuilder code, int work, String how) {
    nameThePayer(code, countsDepth);
    code.loadConstant(work).invokestatic(METER, how, SPEND);
  }
}
