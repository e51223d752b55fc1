package jarena.reuse;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/** One robot's classes in the form that can be reset. */
public final class LastingCode {
  private final Survey survey;
  private final ClassFile format;
  private final Map<String, byte[]> adapted = new HashMap<>();
  private final Set<String> withState = new HashSet<>();
  private final Set<String> withConstants = new HashSet<>();

  private LastingCode(Survey survey, ClassFile format) {
    this.survey = survey;
    this.format = format;
  }

  /** Returns null for a robot whose classes cannot be reset exactly. */
  public static LastingCode of(
      Map<String, byte[]> files, String robotClass, boolean getsMessages, ClassFile format) {
    Survey survey = Survey.of(files, robotClass, getsMessages);
    return survey == null ? null : new LastingCode(survey, format);
  }

  /** Returns a method's name as the robot's author knows it, or null for one that was added. */
  public static String originalName(String method) {
    if (method.equals(Resetting.INITIALISER)) {
      return "<clinit>";
    }
    return method.startsWith(Resetting.PREFIX) ? null : method;
  }

  /** Takes a class as a fresh loader would define it. */
  public byte[] adapt(String className, byte[] runnable) {
    // The verifier loads some classes that the robot's code can never run.
    if (!survey.covers(className.replace('.', '/'))) {
      return runnable;
    }
    byte[] bytes = adapted.get(className);
    if (bytes == null) {
      ClassModel model = format.parse(runnable);
      Resetting resetting = new Resetting(survey, model);
      bytes = format.transformClass(model, resetting);
      adapted.put(className, bytes);
      if (resetting.hasState()) {
        withState.add(className);
      } else if (Constants.hasInitialiser(model)) {
        withConstants.add(className);
      }
    }
    return bytes;
  }

  /** Wipes the static state of adapted classes. Returns false if they cannot be used again. */
  public boolean reset(List<Class<?>> classes) {
    try {
      for (Class<?> type : List.copyOf(classes)) {
        if (withConstants.contains(type.getName())) {
          // Throws if its initialiser fails, which the JVM would remember in the next battle.
          Unsafe.getUnsafe().ensureClassInitialized(type);
        }
        if (withState.contains(type.getName()) && !Unsafe.getUnsafe().shouldBeInitialized(type)) {
          MethodHandles.privateLookupIn(type, MethodHandles.lookup())
              .findStatic(type, Resetting.RESET, MethodType.methodType(void.class))
              .invokeExact();
        }
      }
      return true;
    } catch (Throwable broken) {
      return false;
    }
  }
}
