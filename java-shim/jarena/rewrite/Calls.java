package jarena.rewrite;

import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/** Turns a robot's calls for chance into draws from its own stream. */
final class Calls implements CodeTransform {
  private static final ClassDesc CHANCE = ClassDesc.of("jarena.runtime.Chance");

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (!(element instanceof InvokeInstruction call)) {
      code.with(element);
      return;
    }
    String name = call.name().stringValue();
    switch (call.owner().asInternalName() + "." + name + call.type().stringValue()) {
      case "java/lang/Math.random()D",
          "java/lang/StrictMath.random()D",
          "java/util/Collections.shuffle(Ljava/util/List;)V" ->
          code.invokestatic(CHANCE, name, call.typeSymbol());
      case "java/util/Random.<init>()V" ->
          code.invokestatic(CHANCE, "seed", MethodTypeDesc.of(CD_long))
              .invokespecial(call.owner().asSymbol(), name, MethodTypeDesc.of(CD_void, CD_long));
      default -> code.with(call);
    }
  }
}
