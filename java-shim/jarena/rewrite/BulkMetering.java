package jarena.rewrite;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/**
 * Makes one method pay for the size of what it has the JDK sort, search, copy or allocate. It pays
 * afterwards, so that a call which throws costs nothing more.
 */
final class BulkMetering implements CodeTransform {
  private static final ClassDesc BULK = ClassDesc.of("jarena.runtime.BulkWork");
  private static final MethodTypeDesc TAKES_COUNT = MethodTypeDesc.of(CD_void, CD_int);
  private static final MethodTypeDesc TAKES_OBJECT = MethodTypeDesc.of(CD_void, CD_Object);
  private static final MethodTypeDesc SIZE = MethodTypeDesc.of(CD_int, CD_Object);
  private static final MethodTypeDesc STEPS = MethodTypeDesc.of(CD_int, CD_Object, CD_int);

  /** The price of the instruction itself covers an array this short. */
  private static final int SHORT_ARRAY = 100;

  private final boolean isFree;
  private boolean followsShortLength;
  private int countSlot = -1;

  BulkMetering(CodeModel method) {
    isFree = !Metering.takesExtras(method);
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (isFree || !(element instanceof Instruction instruction)) {
      code.with(element);
      return;
    }
    if (instruction instanceof InvokeInstruction call) {
      invoke(code, call);
    } else if (instruction instanceof NewMultiArrayInstruction) {
      payForResult(code.with(instruction), "madeNested");
    } else if (makesLongObject(instruction)) {
      payForResult(code.with(instruction), "made");
    } else {
      code.with(instruction);
    }
    followsShortLength =
        instruction instanceof ConstantInstruction constant
            && constant.typeKind() == TypeKind.INT
            && constant.constantValue() instanceof Integer length
            && length <= SHORT_ARRAY;
  }

  private boolean makesLongObject(Instruction instruction) {
    if (instruction instanceof InvokeDynamicInstruction site) {
      return site.type().stringValue().endsWith(")Ljava/lang/String;");
    }
    return !followsShortLength
        && (instruction instanceof NewPrimitiveArrayInstruction
            || instruction instanceof NewReferenceArrayInstruction);
  }

  private void invoke(CodeBuilder code, InvokeInstruction call) {
    String owner = call.owner().asInternalName();
    String name = call.name().stringValue();
    String type = call.type().stringValue();
    String payment =
        switch (owner) {
          case "java/lang/System" -> name.equals("arraycopy") ? copy(code.dup()) : null;
          case "java/util/Arrays", "java/util/Collections" -> countStatic(code, call);
          case "java/util/Collection",
              "java/util/List",
              "java/util/ArrayList",
              "java/util/LinkedList",
              "java/util/Vector" ->
              countOfList(code, owner, name + type);
          default -> null;
        };
    code.with(call);
    if (payment != null) {
      code.iload(countSlot).invokestatic(BULK, payment, TAKES_COUNT);
    } else if (returnsCopy(owner, name, type)) {
      payForResult(code, "made");
    }
  }

  private static boolean returnsCopy(String owner, String name, String type) {
    return switch (owner) {
      case "java/lang/String", "java/lang/StringBuilder", "java/lang/StringBuffer" ->
          type.endsWith(")Ljava/lang/String;") || type.endsWith(")[C");
      case "java/util/Arrays" -> name.startsWith("copyOf");
      default ->
          owner.startsWith("[") && name.equals("clone")
              || owner.startsWith("java/util/") && name.equals("toArray") && type.endsWith(";");
    };
  }

  /**
   * Keeps the count for a list's method, and returns the method that pays for it, or null. The
   * operands stay on the stack, where Java finds the name of one that is null.
   */
  private String countOfList(CodeBuilder code, String owner, String method) {
    return switch (method) {
      case "sort(Ljava/util/Comparator;)V" -> keep(size(code.dup2().pop()), "sorted");
      case "contains(Ljava/lang/Object;)Z",
          "indexOf(Ljava/lang/Object;)I",
          "lastIndexOf(Ljava/lang/Object;)I",
          "remove(Ljava/lang/Object;)Z" ->
          keep(size(code.dup2().pop()), "visited");
      case "<init>(Ljava/util/Collection;)V", "addAll(Ljava/util/Collection;)Z" ->
          copy(size(code.dup()));
      case "get(I)Ljava/lang/Object;" ->
          owner.equals("java/util/ArrayList") || owner.equals("java/util/Vector")
              ? null
              : keep(code.dup2().invokestatic(BULK, "linksTo", STEPS), "visited");
      default -> null;
    };
  }

  /** The same for a method that takes an array or a list first, and then perhaps a range. */
  private String countStatic(CodeBuilder code, InvokeInstruction call) {
    String payment =
        switch (call.name().stringValue()) {
          case "sort" -> "sorted";
          case "fill" -> "copied";
          case "min", "max", "frequency", "reverse", "shuffle" -> "visited";
          default -> null;
        };
    List<ClassDesc> types = call.typeSymbol().parameterList();
    if (payment == null || types.isEmpty() || types.getFirst().isPrimitive()) {
      return null;
    }
    int[] slots = Calls.store(code, types);
    for (int i = 0; i < slots.length; i++) {
      code.loadLocal(TypeKind.from(types.get(i)), slots[i]);
    }
    boolean hasRange = types.size() > 2 && types.subList(1, 3).equals(List.of(CD_int, CD_int));
    return keep(
        hasRange ? code.iload(slots[2]).iload(slots[1]).isub() : size(code.aload(slots[0])),
        payment);
  }

  private static CodeBuilder size(CodeBuilder code) {
    return code.invokestatic(BULK, "size", SIZE);
  }

  private String copy(CodeBuilder code) {
    return keep(code, "copied");
  }

  /** Moves the count from the stack to its variable, and returns the payment. */
  private String keep(CodeBuilder code, String payment) {
    if (countSlot < 0) {
      countSlot = code.allocateLocal(TypeKind.INT);
    }
    code.istore(countSlot);
    return payment;
  }

  private static void payForResult(CodeBuilder code, String payment) {
    code.dup().invokestatic(BULK, payment, TAKES_OBJECT);
  }
}
