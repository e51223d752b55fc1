package jarena.reuse;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import jdk.internal.misc.Unsafe;

/** One robot's classes, adapted so that their static state can be reset for another battle. */
public final class ReusableCode {
  // What a class needs between battles.
  private static final byte NOTHING = 0;
  private static final byte WIPING = 1;
  private static final byte STARTING = 2;

  private static final byte[] NOT_ADAPTED = {};

  private final Map<String, byte[]> files;
  private final String robotClass;
  private final boolean getsMessages;
  private final Map<String, byte[]> forms;
  private ReuseAnalysis analysis;

  /** Takes the {@link #forms} of an earlier analysis of the same robot. */
  public ReusableCode(
      Map<String, byte[]> files,
      String robotClass,
      boolean getsMessages,
      Map<String, byte[]> forms) {
    this.files = files;
    this.robotClass = robotClass;
    this.getsMessages = getsMessages;
    this.forms = new HashMap<>(forms);
  }

  /** Analyses a robot. The result is of no use if it has an {@link #obstacle}. */
  public static ReusableCode of(
      Map<String, byte[]> files, String robotClass, boolean getsMessages) {
    ReusableCode code = new ReusableCode(files, robotClass, getsMessages, Map.of());
    for (String type : code.analysis().covered()) {
      code.forms.put(type, NOT_ADAPTED);
    }
    return code;
  }

  /** Returns why the robot's classes cannot be reset exactly, or null if they can. */
  public String obstacle() {
    return analysis().obstacle();
  }

  private ReuseAnalysis analysis() {
    if (analysis == null) {
      analysis = ReuseAnalysis.of(files, robotClass, getsMessages);
    }
    return analysis;
  }

  /**
   * Returns the classes that the robot can run, by internal name. Each is empty until it is
   * adapted, and then a class file followed by a byte for what it needs between battles.
   */
  public Map<String, byte[]> forms() {
    return Collections.unmodifiableMap(forms);
  }

  /** Returns a method's name as the robot's author knows it, or null for one that was added. */
  public static String originalName(String method) {
    if (method.equals(ResetTransform.INITIALISER)) {
      return "<clinit>";
    }
    return method.startsWith(ResetTransform.PREFIX) ? null : method;
  }

  /** Takes a class as a fresh loader would define it. Returns null if it has yet to be adapted. */
  public byte[] adapted(String className, byte[] runnable) {
    byte[] form = forms.get(className.replace('.', '/'));
    // The verifier loads some classes that the robot's code can never run.
    if (form == null) {
      return runnable;
    }
    return form.length == 0 ? null : Arrays.copyOf(form, form.length - 1);
  }

  /** Takes a class for which {@link #adapted} has no answer. */
  public byte[] adapt(
      String className,
      byte[] runnable,
      ClassFile format,
      BiFunction<ClassModel, ClassTransform, byte[]> change) {
    ClassModel model = format.parse(runnable);
    ResetTransform transform = new ResetTransform(analysis(), model);
    byte[] bytes = change.apply(model, transform);
    byte[] form = Arrays.copyOf(bytes, bytes.length + 1);
    form[bytes.length] =
        transform.hasState() ? WIPING : Constants.hasInitialiser(model) ? STARTING : NOTHING;
    forms.put(className.replace('.', '/'), form);
    return bytes;
  }

  private byte need(Class<?> type) {
    byte[] form = forms.getOrDefault(type.getName().replace('.', '/'), NOT_ADAPTED);
    return form.length == 0 ? NOTHING : form[form.length - 1];
  }

  /** Returns the method that starts an adapted class, or null if it needs none. */
  public static MethodHandle starter(Class<?> type) {
    int depth = 1;
    for (Class<?> own = type;
        own != null && own.getClassLoader() == type.getClassLoader();
        own = own.getSuperclass()) {
      depth++;
    }
    for (; depth > 1; depth--) {
      try {
        return MethodHandles.privateLookupIn(type, MethodHandles.lookup())
            .findStatic(type, ResetTransform.CHECK + depth, MethodType.methodType(void.class));
      } catch (NoSuchMethodException | IllegalAccessException notAtThisDepth) {
        // A superclass may have one.
      }
    }
    return null;
  }

  /** The JDK keeps an enum's constants with its class, once it has asked for them. */
  private static void forgetConstants(Class<?> type) {
    Unsafe memory = Unsafe.getUnsafe();
    for (String field : List.of("enumConstants", "enumConstantDirectory")) {
      memory.putReferenceVolatile(type, memory.objectFieldOffset(Class.class, field), null);
    }
  }

  /** Wipes the static state of adapted classes. Returns false if they cannot be used again. */
  public boolean reset(List<Class<?>> classes) {
    try {
      for (Class<?> type : List.copyOf(classes)) {
        if (need(type) == STARTING) {
          // Throws if its initialiser fails, which the JVM would remember in the next battle.
          Unsafe.getUnsafe().ensureClassInitialized(type);
        }
        if (need(type) == WIPING && !Unsafe.getUnsafe().shouldBeInitialized(type)) {
          MethodHandles.privateLookupIn(type, MethodHandles.lookup())
              .findStatic(type, ResetTransform.RESET, MethodType.methodType(void.class))
              .invokeExact();
          if (type.isEnum()) {
            forgetConstants(type);
          }
        }
      }
      return true;
    } catch (Throwable broken) {
      return false;
    }
  }
}
