package jarena.reuse;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** The reflective calls that give a kept class's answers only with some code around them. */
final class ReflectiveCalls {
  private static final ClassDesc KEPT = ClassDesc.of("jarena.runtime.KeptClasses");
  private static final ClassDesc FIELD = ClassDesc.of("java.lang.reflect.Field");
  private static final MethodTypeDesc FILTER =
      MethodTypeDesc.of(FIELD.arrayType(), FIELD.arrayType());

  private static final String VALUE_OF = "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;";

  private enum Kind {
    /** It lists the constants of the enum that is its last operand. */
    LISTS_CONSTANTS,
    FINDS_CONSTANT,
    LISTS_FIELDS,
    READS_FIELD
  }

  private ReflectiveCalls() {}

  static boolean covers(MemberRefEntry member) {
    return kindOf(member) != null;
  }

  private static Kind kindOf(MemberRefEntry member) {
    String name = member.name().stringValue();
    String type = member.type().stringValue();
    return switch (member.owner().asInternalName()) {
      case "java/util/EnumSet" ->
          name.equals("allOf") || name.equals("noneOf") ? Kind.LISTS_CONSTANTS : null;
      case "java/util/EnumMap" ->
          name.equals(INIT_NAME) && type.equals("(Ljava/lang/Class;)V")
              ? Kind.LISTS_CONSTANTS
              : null;
      case "java/lang/Class" ->
          switch (name) {
            case "getEnumConstants" -> Kind.LISTS_CONSTANTS;
            case "getDeclaredFields" -> Kind.LISTS_FIELDS;
            default -> null;
          };
      case "java/lang/reflect/Field" -> name.equals("get") ? Kind.READS_FIELD : null;
      // Any enum inherits this method.
      default -> name.equals("valueOf") && type.equals(VALUE_OF) ? Kind.FINDS_CONSTANT : null;
    };
  }

  /** Writes any call, with what it needs. */
  static void write(CodeBuilder code, InvokeInstruction call) {
    Kind kind = kindOf(call.method());
    if (kind == Kind.LISTS_CONSTANTS || kind == Kind.FINDS_CONSTANT) {
      // The JDK would swallow what the enum's initialiser throws.
      (kind == Kind.FINDS_CONSTANT ? code.dup2().pop() : code.dup())
          .invokestatic(KEPT, "startEnum", MethodTypeDesc.of(CD_void, CD_Class));
    } else if (kind == Kind.READS_FIELD) {
      // A first read throws if it is not allowed, and the class then does not start.
      code.dup2()
          .with(call)
          .pop()
          .dup2()
          .pop()
          .invokestatic(KEPT, "startOwner", MethodTypeDesc.of(CD_void, FIELD));
    }
    code.with(call);
    if (kind == Kind.LISTS_FIELDS) {
      code.invokestatic(KEPT, "withoutAdded", FILTER);
    }
  }
}
