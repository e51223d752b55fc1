package jarena.reuse;

import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Recognises static initialisers that only make constants. Nobody can tell when or how often those
 * run, so they stay the JVM's, and the compiler can still fold their fields.
 */
final class Constants {
  private static final Set<String> PURE_CLASSES =
      Set.of("java/lang/Math", "java/lang/StrictMath", "robocode/Rules", "java/awt/Color");
  private static final Set<String> IMMUTABLE_TYPES =
      Set.of("Ljava/lang/String;", "Ljava/awt/Color;");

  /** The JDK calls {@code values} once, and keeps the answer. */
  private static final Set<String> ENUM_SET_UP = Set.of(INIT_NAME, "$values", "values");

  private Constants() {}

  static boolean hasInitialiser(ClassModel model) {
    for (MethodModel method : model.methods()) {
      if (method.methodName().equalsString(CLASS_INIT_NAME)) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether static final fields are assigned outside the initialiser, as old classes may. */
  static boolean areAssignedLate(ClassModel model) {
    return assignsOutside(model, Opcode.PUTSTATIC, CLASS_INIT_NAME);
  }

  private static boolean assignsOutside(ClassModel model, Opcode write, String initialiser) {
    Set<String> finals = finalFields(model);
    for (MethodModel method : model.methods()) {
      if (finals.isEmpty()
          || method.code().isEmpty()
          || method.methodName().equalsString(initialiser)) {
        continue;
      }
      for (CodeElement element : method.code().get()) {
        if (element instanceof FieldInstruction field
            && field.opcode() == write
            && isOwn(field, model, finals)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Tells whether all that the class's initialiser makes is constant.
   *
   * @param bodies an enum's subclasses, whose instances are constants too
   */
  static boolean areAllOf(ClassModel model, List<ClassModel> bodies) {
    if (!model.flags().has(AccessFlag.ENUM)) {
      return isConstant(model, Set.of());
    }
    List<ClassModel> members = new ArrayList<>(bodies);
    members.add(model);
    Set<String> family = new HashSet<>();
    for (ClassModel member : members) {
      family.add(member.thisClass().asInternalName());
    }
    for (ClassModel member : members) {
      // A body starts when its constant is made, so it cannot start anew by itself.
      if (member != model && hasInitialiser(member)
          || !isConstant(member, family)
          || assignsOutside(member, Opcode.PUTFIELD, INIT_NAME)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isConstant(ClassModel model, Set<String> enumFamily) {
    boolean isEnum = !enumFamily.isEmpty();
    for (FieldModel field : model.fields()) {
      boolean isFinal = isFinal(field, model);
      boolean lasts = field.flags().has(AccessFlag.STATIC) ? isFinal : isEnum;
      if (lasts && !(isFinal && isImmutable(field, enumFamily))) {
        return false;
      }
    }
    Set<String> finals = finalFields(model);
    for (MethodModel method : model.methods()) {
      String name = method.methodName().stringValue();
      boolean runs = name.equals(CLASS_INIT_NAME) || isEnum && ENUM_SET_UP.contains(name);
      CodeModel code = runs ? method.code().orElse(null) : null;
      if (code != null) {
        for (CodeElement element : code) {
          if (element instanceof Instruction step && !isPure(step, model, finals, enumFamily)) {
            return false;
          }
        }
        if (!code.exceptionHandlers().isEmpty()) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isImmutable(FieldModel field, Set<String> enumFamily) {
    String type = field.fieldType().stringValue();
    if (type.length() == 1 || IMMUTABLE_TYPES.contains(type)) {
      return true;
    }
    // The compiler's own array of an enum's constants is only ever copied.
    int start = field.flags().has(AccessFlag.SYNTHETIC) && type.startsWith("[L") ? 2 : 1;
    return enumFamily.contains(type.substring(start, type.length() - 1));
  }

  private static boolean isPure(
      Instruction step, ClassModel model, Set<String> finals, Set<String> enumFamily) {
    if (step instanceof FieldInstruction field) {
      return isOwn(field, model, finals) || PURE_CLASSES.contains(field.owner().asInternalName());
    }
    if (step instanceof InvokeInstruction call) {
      String owner = call.owner().asInternalName();
      String name = call.name().stringValue();
      if (enumFamily.contains(owner) || owner.equals("java/lang/Enum")) {
        return name.equals(INIT_NAME) || name.equals("$values");
      }
      boolean copies =
          owner.startsWith("[") && name.equals("clone")
              || owner.equals("java/lang/System") && name.equals("arraycopy");
      return copies || PURE_CLASSES.contains(owner) && !name.equals("random");
    }
    return switch (step.opcode().kind()) {
      case CONSTANT,
          CONVERT,
          OPERATOR,
          LOAD,
          STORE,
          STACK,
          RETURN,
          NEW_OBJECT,
          NEW_REF_ARRAY,
          TYPE_CHECK,
          ARRAY_STORE ->
          true;
      default -> false;
    };
  }

  private static Set<String> finalFields(ClassModel model) {
    Set<String> names = new HashSet<>();
    for (FieldModel field : model.fields()) {
      if (isFinal(field, model)) {
        names.add(field.fieldName().stringValue() + field.fieldType().stringValue());
      }
    }
    return names;
  }

  /** An enum's field that no other class can write is as good, unless it is assigned late. */
  private static boolean isFinal(FieldModel field, ClassModel model) {
    return field.flags().has(AccessFlag.FINAL)
        || model.flags().has(AccessFlag.ENUM)
            && field.flags().has(AccessFlag.PRIVATE)
            && !field.flags().has(AccessFlag.STATIC)
            && model.findAttribute(Attributes.nestHost()).isEmpty()
            && model.findAttribute(Attributes.nestMembers()).isEmpty();
  }

  private static boolean isOwn(FieldInstruction field, ClassModel model, Set<String> fields) {
    return field.owner().equals(model.thisClass())
        && fields.contains(field.name().stringValue() + field.type().stringValue());
  }
}
