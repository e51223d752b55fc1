package jarena.rewrite;

import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * Makes one metered method take the robot's own locks instead of the JVM's, and lets the robot's
 * other threads run during its loops. The method must lose its {@code synchronized} flag.
 */
final class Locking implements CodeTransform {
  private static final ClassDesc MONITORS = ClassDesc.of("jarena.runtime.Monitors");
  private static final ClassDesc THREADS = ClassDesc.of("jarena.runtime.Threads");
  private static final MethodTypeDesc ON_LOCK = MethodTypeDesc.of(CD_void, CD_Object);

  /** The constant that names {@code Thread.start}, with its length before it. */
  private static final String START = "\0\5start";

  private final MethodModel method;
  private final boolean synchronised;
  private final boolean shares;
  private int lock;
  private Label start;

  Locking(MethodModel method, boolean shares) {
    this.method = method;
    this.shares = shares;
    synchronised = method.flags().has(AccessFlag.SYNCHRONIZED);
  }

  /** Tells whether a package may start threads. Only then do its loops pay for sharing. */
  static boolean mayStartThreads(Map<String, byte[]> files) {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      if (file.getKey().endsWith(".class") && !file.getKey().startsWith("kotlin/")) {
        String text = new String(file.getValue(), StandardCharsets.ISO_8859_1);
        if (text.contains("java/lang/Thread") && text.contains(START)
            || text.contains("java/util/Timer")
            || text.contains("java/util/concurrent/Executors")
            || text.contains("kotlin/concurrent/")) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void atStart(CodeBuilder code) {
    if (!synchronised) {
      return;
    }
    if (method.flags().has(AccessFlag.STATIC)) {
      // Classes from before Java 5 cannot hold a class constant.
      String owner = method.parent().orElseThrow().thisClass().asInternalName();
      code.loadConstant(owner.replace('/', '.'));
      code.invokestatic(CD_Class, "forName", MethodTypeDesc.of(CD_Class, CD_String));
    } else {
      code.aload(0);
    }
    lock = code.allocateLocal(TypeKind.REFERENCE);
    code.dup().astore(lock).invokestatic(MONITORS, "enter", ON_LOCK);
    start = code.newBoundLabel();
  }

  @Override
  public void accept(CodeBuilder code, CodeElement element) {
    if (element instanceof MonitorInstruction monitor) {
      String name = monitor.opcode() == Opcode.MONITORENTER ? "enter" : "exit";
      code.invokestatic(MONITORS, name, ON_LOCK);
      return;
    }
    if (synchronised && element instanceof ReturnInstruction) {
      code.aload(lock).invokestatic(MONITORS, "exit", ON_LOCK);
    }
    code.with(element);
    if (shares
        && element instanceof InvokeInstruction call
        && call.name().equalsString("spend")
        && call.owner().name().equalsString("jarena/runtime/Meter")) {
      code.invokestatic(THREADS, "share", MTD_void);
    }
  }

  @Override
  public void atEnd(CodeBuilder code) {
    if (synchronised) {
      Label end = code.newBoundLabel();
      code.exceptionCatchAll(start, end, end);
      code.aload(lock).invokestatic(MONITORS, "exit", ON_LOCK).athrow();
    }
  }
}
