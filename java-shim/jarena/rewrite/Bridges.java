package jarena.rewrite;

import jarena.policy.Ruling;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.ConstantDynamicEntry;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.instruction.ConstantInstruction.LoadConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Gives a class small methods that make, as plain instructions, the calls that it would otherwise
 * make out of the policy's sight: through method handle constants, and through its own interfaces.
 */
final class Bridges implements ClassTransform {
  private static final String PREFIX = "jarena$bridge$";

  /** A bridge, and the constant that stands for the call in it. */
  private record Bridge(DirectMethodHandleDesc target, DirectMethodHandleDesc handle) {}

  private final Hierarchy hierarchy;
  private final ClassModel model;
  private final boolean isInterface;
  private final List<Bridge> bridges = new ArrayList<>();

  Bridges(Hierarchy hierarchy, ClassModel model) {
    this.hierarchy = hierarchy;
    this.model = model;
    isInterface = (model.flags().flagsMask() & ClassFile.ACC_INTERFACE) != 0;
  }

  void invokeDynamic(CodeBuilder code, InvokeDynamicInstruction site) {
    checkBootstrap(code, site.bootstrapMethod());
    List<ConstantDesc> original = site.bootstrapArgs();
    ConstantDesc[] arguments = guarded(code, original);
    if (arguments == null) {
      code.with(site);
      return;
    }
    MethodTypeDesc type = site.typeSymbol();
    // A bound method reference must capture its receiver as exactly the type that a bridge takes.
    if (type.parameterCount() > 0
        && original.size() > 1
        && original.get(1) != arguments[1]
        && original.get(1) instanceof DirectMethodHandleDesc target
        && (target.kind() == Kind.VIRTUAL || target.kind() == Kind.INTERFACE_VIRTUAL)) {
      type = type.changeParameterType(0, target.owner());
    }
    String name = site.name().stringValue();
    code.invokedynamic(DynamicCallSiteDesc.of(site.bootstrapMethod(), name, type, arguments));
  }

  void load(CodeBuilder code, LoadConstantInstruction load) {
    if (load.constantEntry() instanceof MethodHandleEntry
        || load.constantEntry() instanceof ConstantDynamicEntry) {
      code.ldc(guarded(code, load.constantValue()));
    } else {
      code.with(load);
    }
  }

  private Ruling ruling(DirectMethodHandleDesc handle) {
    String owner = handle.owner().descriptorString();
    return hierarchy.ruling(
        handle.owner().isArray() ? owner : owner.substring(1, owner.length() - 1),
        handle.methodName(),
        handle.lookupDescriptor());
  }

  /** The JVM calls a bootstrap method itself, so no rule can be applied to it but a refusal. */
  private void checkBootstrap(CodeBuilder code, DirectMethodHandleDesc bootstrap) {
    Ruling ruling = ruling(bootstrap);
    if (!ruling.isFree()) {
      Calls.refuse(code, ruling);
    }
  }

  /** Returns the constants with bridges put in, or null if they need none. */
  private ConstantDesc[] guarded(CodeBuilder code, List<ConstantDesc> constants) {
    ConstantDesc[] result = new ConstantDesc[constants.size()];
    boolean changed = false;
    for (int i = 0; i < result.length; i++) {
      result[i] = guarded(code, constants.get(i));
      changed |= result[i] != constants.get(i);
    }
    return changed ? result : null;
  }

  private ConstantDesc guarded(CodeBuilder code, ConstantDesc constant) {
    if (constant instanceof DirectMethodHandleDesc target && !ruling(target).isFree()) {
      MethodTypeDesc type = target.invocationType();
      ClassDesc self = model.thisClass().asSymbol();
      if (target.kind() == Kind.SPECIAL || target.kind() == Kind.INTERFACE_SPECIAL) {
        type = type.changeParameterType(0, self);
      }
      Kind kind = isInterface ? Kind.INTERFACE_STATIC : Kind.STATIC;
      String name = PREFIX + bridges.size();
      bridges.add(new Bridge(target, MethodHandleDesc.ofMethod(kind, self, name, type)));
      return bridges.getLast().handle;
    }
    if (constant instanceof DynamicConstantDesc<?> dynamic) {
      checkBootstrap(code, dynamic.bootstrapMethod());
      ConstantDesc[] arguments = guarded(code, dynamic.bootstrapArgsList());
      if (arguments != null) {
        return DynamicConstantDesc.ofNamed(
            dynamic.bootstrapMethod(), dynamic.constantName(), dynamic.constantType(), arguments);
      }
    }
    return constant;
  }

  @Override
  public void accept(ClassBuilder type, ClassElement element) {
    type.with(element);
  }

  @Override
  public void atEnd(ClassBuilder type) {
    for (Bridge bridge : bridges) {
      MethodTypeDesc signature = bridge.handle.invocationType();
      int flags = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;
      type.withMethodBody(
          bridge.handle.methodName(), signature, flags, new Body(bridge.target, signature));
    }
    if (isInterface || model.superclass().isEmpty()) {
      return;
    }
    for (String key : hierarchy.exposedMethods(model.thisClass().asInternalName())) {
      String name = key.substring(0, key.indexOf('.'));
      MethodTypeDesc signature = MethodTypeDesc.ofDescriptor(key.substring(name.length() + 1));
      ClassDesc parent = model.superclass().get().asSymbol();
      DirectMethodHandleDesc target =
          MethodHandleDesc.ofMethod(Kind.SPECIAL, parent, name, signature);
      int flags = ClassFile.ACC_PUBLIC | ClassFile.ACC_SYNTHETIC;
      type.withMethodBody(name, signature, flags, new Body(target, target.invocationType()));
    }
  }

  /** Passes all of a bridge's operands on to its target, under the policy. */
  private final class Body implements Consumer<CodeBuilder> {
    private final DirectMethodHandleDesc target;
    private final MethodTypeDesc operands;

    Body(DirectMethodHandleDesc target, MethodTypeDesc operands) {
      this.target = target;
      this.operands = operands;
    }

    @Override
    public void accept(CodeBuilder code) {
      if (target.kind() == Kind.CONSTRUCTOR) {
        code.new_(target.owner()).dup();
      }
      int slot = 0;
      for (ClassDesc operand : operands.parameterList()) {
        code.loadLocal(TypeKind.from(operand), slot);
        slot += TypeKind.from(operand).slotSize();
      }
      new Calls(hierarchy, Bridges.this).accept(code, instruction(code));
      code.return_(TypeKind.from(operands.returnType()));
    }

    private Instruction instruction(CodeBuilder code) {
      Opcode opcode =
          switch (target.kind()) {
            case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
            case VIRTUAL -> Opcode.INVOKEVIRTUAL;
            case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
            case SPECIAL, INTERFACE_SPECIAL, CONSTRUCTOR -> Opcode.INVOKESPECIAL;
            case GETTER -> Opcode.GETFIELD;
            case SETTER -> Opcode.PUTFIELD;
            case STATIC_GETTER -> Opcode.GETSTATIC;
            case STATIC_SETTER -> Opcode.PUTSTATIC;
          };
      MemberRefEntry member = code.constantPool().methodHandleEntry(target).reference();
      return member instanceof FieldRefEntry field
          ? FieldInstruction.of(opcode, field)
          : InvokeInstruction.of(opcode, member);
    }
  }
}
