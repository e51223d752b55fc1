package jarena.reuse;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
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
  private static final int STARTED = 1;
  private static final int FAILED = 2;
  private static final int HIDDEN = ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC;
  private static final ClassDesc STATICS = ClassDesc.of("jarena.runtime.Statics");

  private final ReuseAnalysis analysis;
  private final String name;
  private final ClassDesc self;
  private final boolean restarted;
  private final List<FieldModel> wiped = new ArrayList<>();

  /** Takes a class that the analysis covers. */
  ResetTransform(ReuseAnalysis analysis, ClassModel model) {
    this.analysis = analysis;
    name = model.thisClass().asInternalName();
    self = model.thisClass().asSymbol();
    restarted = analysis.isRestarted(model);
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
      type.withMethodBody(INITIALISER, MTD_void, HIDDEN, code -> copy(method.code().get(), code));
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
                  copy(body, code);
                });
          } else {
            copy.with(part);
          }
        });
  }

  private void copy(CodeModel body, CodeBuilder code) {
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
      code.with(element);
    }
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
   * The check is called through {@code owner}, as its own class may be out of the caller's reach.
   */
  private void check(CodeBuilder code, ClassDesc owner, String target) {
    if (target != null) {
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
      type.withField(STATE, CD_int, HIDDEN);
      type.withMethodBody(
          checkName(name), MTD_void, ACC_PUBLIC | ACC_STATIC | ACC_SYNTHETIC, this::writeCheck);
      type.withMethodBody(START, MTD_void, HIDDEN, this::writeStart);
    }
    if (hasState()) {
      type.withMethodBody(RESET, MTD_void, HIDDEN, this::writeReset);
    }
  }

  /** Tells, after the transform, whether the class got a reset method. */
  boolean hasState() {
    return restarted || !wiped.isEmpty();
  }

  private void writeCheck(CodeBuilder code) {
    Label started = code.newLabel();
    code.getstatic(self, STATE, CD_int).loadConstant(STARTED).if_icmpeq(started);
    code.invokestatic(self, START, MTD_void).labelBinding(started).return_();
  }

  /**
   * As in the JVM, a class counts as started while its initialiser runs, after its superclass's.
   */
  private void writeStart(CodeBuilder code) {
    code.getstatic(self, STATE, CD_int)
        .loadConstant(name.replace('/', '.'))
        .invokestatic(STATICS, "begin", MethodTypeDesc.of(CD_void, CD_int, CD_String));
    code.loadConstant(STARTED).putstatic(self, STATE, CD_int);
    Label from = code.newBoundLabel();
    check(code, self, analysis.firstRestarted(analysis.superclass(name)));
    code.invokestatic(self, INITIALISER, MTD_void);
    Label to = code.newBoundLabel();
    code.invokestatic(STATICS, "end", MTD_void).return_();
    code.exceptionCatchAll(from, to, code.newBoundLabel());
    code.loadConstant(FAILED).putstatic(self, STATE, CD_int);
    code.invokestatic(STATICS, "fail", MethodTypeDesc.of(CD_Throwable, CD_Throwable)).athrow();
  }

  private void writeReset(CodeBuilder code) {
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
      code.putstatic(self, field.fieldName().stringValue(), field.fieldTypeSymbol());
    }
    if (restarted) {
      code.iconst_0().putstatic(self, STATE, CD_int);
    }
    code.return_();
  }
}
