package jarena.reuse;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.ConstantValueAttribute;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Rewrites one class of an analysed robot, so that its static state can start afresh. */
final class ResetTransform implements ClassTransform {
  static final String PREFIX = "jarena$";

  /** The private method that wipes a class's static fields, if it has any to wipe. */
  static final String RESET = PREFIX + "reset";

  /** With the depth of its class in the hierarchy, the method that starts the class if needed. */
  static final String CHECK = PREFIX + "use";

  private static final String STATE = PREFIX + "state";
  private static final String START = PREFIX + "start";
  static final String INITIALISER = PREFIX + "initialiser";
  private static final String UNFOLD = PREFIX + "unfold";
  private static final int STARTED = 1;
  private static final int FAILED = 2;
  private static final int HIDDEN = ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC;
  private static final ClassDesc STATICS = ClassDesc.of("jarena.runtime.Statics");
  private static final ClassDesc KEPT = ClassDesc.of("jarena.runtime.KeptClasses");
  private static final MethodTypeDesc SET =
      MethodTypeDesc.of(CD_void, CD_Object, CD_Class, CD_String, CD_String);

  private final ReuseAnalysis analysis;
  private final String name;
  private final ClassDesc self;
  private final boolean restarted;
  private final boolean isInterface;

  /** Whether its final fields must stay so: it is an interface, or reflection could tell. */
  private final boolean keepsFinals;

  private final ClassModel model;
  private final List<FieldModel> wiped = new ArrayList<>();

  /** Takes a class that the analysis covers. */
  ResetTransform(ReuseAnalysis analysis, ClassModel model) {
    this.analysis = analysis;
    name = model.thisClass().asInternalName();
    self = model.thisClass().asSymbol();
    restarted = analysis.isRestarted(model);
    isInterface = analysis.isInterface(name);
    keepsFinals = isInterface || analysis.listsFields();
    this.model = model;
  }

  @Override
  public void accept(ClassBuilder type, ClassElement element) {
    if (element instanceof FieldModel field && field.flags().has(AccessFlag.STATIC)) {
      staticField(type, field);
    } else if (element instanceof MethodModel method && method.code().isPresent()) {
      method(type, method);
    } else {
      type.with(element);
    }
  }

  private void staticField(ClassBuilder type, FieldModel field) {
    boolean literal = field.findAttribute(Attributes.constantValue()).isPresent();
    if (field.flags().has(AccessFlag.FINAL) && (literal || !restarted)) {
      type.with(field);
      return;
    }
    wiped.add(field);
    if (keepsFinals) {
      type.with(field);
      return;
    }
    type.withField(
        field.fieldName(),
        field.fieldType(),
        copy -> {
          field.forEach(copy);
          copy.withFlags(field.flags().flagsMask() & ~ACC_FINAL);
        });
  }

  private void method(ClassBuilder type, MethodModel method) {
    boolean initialiser = method.methodName().equalsString(CLASS_INIT_NAME);
    if (initialiser && restarted) {
      type.withMethodBody(
          INITIALISER, MTD_void, HIDDEN, code -> copy(method.code().get(), code, true));
      return;
    }
    // Checking in the callee also covers method references, and the host's call of a constructor.
    boolean starts =
        !initialiser
            && (method.flags().has(AccessFlag.STATIC)
                || method.methodName().equalsString(INIT_NAME));
    type.transformMethod(
        method,
        (copy, part) -> {
          if (part instanceof CodeModel body) {
            copy.withCode(
                code -> {
                  if (starts) {
                    check(code, self, analysis.firstRestarted(name));
                  }
                  copy(body, code, false);
                });
          } else {
            copy.with(part);
          }
        });
  }

  private void copy(CodeModel body, CodeBuilder code, boolean isInitialiser) {
    for (CodeElement element : body) {
      if (element instanceof NewObjectInstruction creation) {
        checkOther(code, creation.className().asSymbol(), creation.className().asInternalName());
      } else if (element instanceof FieldInstruction field
          && (field.opcode() == Opcode.GETSTATIC || field.opcode() == Opcode.PUTSTATIC)) {
        String declarer =
            analysis.declarer(
                field.owner().asInternalName(),
                field.name().stringValue(),
                field.type().stringValue());
        checkOther(code, field.owner().asSymbol(), declarer);
      }
      if (element instanceof InvokeInstruction call) {
        ReflectiveCalls.write(code, call);
      } else if (element instanceof FieldInstruction field
          && field.opcode() == Opcode.PUTSTATIC
          && field.owner().equals(model.thisClass())
          && isInitialiser) {
        store(code, field.name().stringValue(), field.typeSymbol());
      } else {
        code.with(element);
      }
    }
  }

  /** Stores the top of the stack in one of the class's own static fields. */
  private void store(CodeBuilder code, String field, ClassDesc type) {
    store(code, field, type, false);
  }

  /** The JVM refuses to do that {@code directly} for a final field. */
  private void store(CodeBuilder code, String field, ClassDesc type, boolean directly) {
    if (directly || !staysFinal(field, type)) {
      code.putstatic(self, field, type);
      return;
    }
    TypeKind kind = TypeKind.from(type).asLoadable();
    ClassDesc box =
        switch (kind) {
          case INT -> CD_Integer;
          case LONG -> CD_Long;
          case FLOAT -> CD_Float;
          case DOUBLE -> CD_Double;
          default -> null;
        };
    if (box != null) {
      code.invokestatic(box, "valueOf", MethodTypeDesc.of(box, kind.upperBound()));
    }
    code.ldc(self).ldc(field).ldc(type.descriptorString()).invokestatic(KEPT, "set", SET);
  }

  private boolean staysFinal(String field, ClassDesc type) {
    for (FieldModel own : model.fields()) {
      if (own.fieldName().equalsString(field) && own.fieldTypeSymbol().equals(type)) {
        return keepsFinals && own.flags().has(AccessFlag.FINAL);
      }
    }
    return isInterface && field.equals(STATE);
  }

  /** While this class's code runs, it and its superclasses have been started already. */
  private void checkOther(CodeBuilder code, ClassDesc owner, String used) {
    String target = analysis.firstRestarted(used);
    for (String own = name; own != null; own = analysis.superclass(own)) {
      if (own.equals(target)) {
        return;
      }
    }
    check(code, owner, target);
  }

  /**
   * A class's check is called through {@code owner}, as the class itself may be out of the caller's
   * reach. An interface's is not inherited.
   */
  private void check(CodeBuilder code, ClassDesc owner, String target) {
    if (target != null && analysis.isInterface(target)) {
      code.invokestatic(ClassDesc.ofInternalName(target), checkName(target), MTD_void, true);
    } else if (target != null) {
      code.invokestatic(owner, checkName(target), MTD_void);
    }
  }

  /** Unique among a class and its superclasses, and an identifier, as old class files demand. */
  private String checkName(String target) {
    int depth = 0;
    for (String above = target; above != null; above = analysis.superclass(above)) {
      depth++;
    }
    return CHECK + depth;
  }

  @Override
  public void atEnd(ClassBuilder type) {
    if (restarted) {
      int visible = ACC_PUBLIC | ACC_STATIC | ACC_SYNTHETIC;
      type.withField(STATE, CD_int, isInterface ? visible | ACC_FINAL : HIDDEN);
      type.withMethodBody(checkName(name), MTD_void, visible, this::writeCheck);
      type.withMethodBody(START, MTD_void, HIDDEN, this::writeStart);
    }
    if (hasState()) {
      type.withMethodBody(RESET, MTD_void, HIDDEN, code -> writeReset(code, false));
    }
    if (restarted && keepsFinals) {
      // Nothing calls it. HotSpot folds no final field that a method besides <clinit> assigns.
      type.withMethodBody(UNFOLD, MTD_void, HIDDEN, code -> writeReset(code, true));
    }
  }

  /** Tells, after the transform, whether the class got a reset method. */
  boolean hasState() {
    return restarted || !wiped.isEmpty();
  }

  private void writeCheck(CodeBuilder code) {
    Label started = code.newLabel();
    code.getstatic(self, STATE, CD_int).loadConstant(STARTED).if_icmpeq(started);
    code.invokestatic(self, START, MTD_void, isInterface).labelBinding(started).return_();
  }

  /**
   * As in the JVM, a class counts as started while its initialiser runs, after those of its
   * superclass and of its interfaces with default methods.
   */
  private void writeStart(CodeBuilder code) {
    code.getstatic(self, STATE, CD_int)
        .loadConstant(name.replace('/', '.'))
        .invokestatic(STATICS, "begin", MethodTypeDesc.of(CD_void, CD_int, CD_String));
    store(code.loadConstant(STARTED), STATE, CD_int);
    Label from = code.newBoundLabel();
    check(code, self, analysis.firstRestarted(analysis.superclass(name)));
    for (String contract : isInterface ? List.<String>of() : analysis.startedInterfaces(model)) {
      check(code, self, contract);
    }
    if (Constants.hasInitialiser(model)) {
      code.invokestatic(self, INITIALISER, MTD_void, isInterface);
    }
    Label to = code.newBoundLabel();
    code.invokestatic(STATICS, "end", MTD_void).return_();
    code.exceptionCatchAll(from, to, code.newBoundLabel());
    store(code.loadConstant(FAILED), STATE, CD_int);
    code.invokestatic(STATICS, "fail", MethodTypeDesc.of(CD_Throwable, CD_Throwable)).athrow();
  }

  private void writeReset(CodeBuilder code, boolean directly) {
    for (FieldModel field : wiped) {
      Optional<ConstantValueAttribute> literal = field.findAttribute(Attributes.constantValue());
      if (literal.isPresent()) {
        code.ldc(literal.get().constant());
      } else {
        switch (TypeKind.from(field.fieldTypeSymbol())) {
          case REFERENCE -> code.aconst_null();
          case LONG -> code.lconst_0();
          case FLOAT -> code.fconst_0();
          case DOUBLE -> code.dconst_0();
          default -> code.iconst_0();
        }
      }
      store(code, field.fieldName().stringValue(), field.fieldTypeSymbol(), directly);
    }
    if (restarted) {
      store(code.iconst_0(), STATE, CD_int, directly);
    }
    code.return_();
  }
}
