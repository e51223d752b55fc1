package jarena.runtime;

import jarena.host.RobotContext;
import jarena.reuse.ReusableCode;
import java.io.IOException;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;

/**
 * Makes exceptions and stack traces read the same in every worker, whether or not it keeps a
 * robot's classes, and whatever the host's own classes are called. It uses an exception's fields,
 * because a robot can override its methods.
 */
public final class Traces {
  private static final String INITIALISER = "<clinit>";

  /** How many causes and suppressed exceptions are followed. Causes can form a circle. */
  private static final int MAX_RELATED = 64;

  private static final Unsafe MEMORY = Unsafe.getUnsafe();
  private static final long MESSAGE = MEMORY.objectFieldOffset(Throwable.class, "detailMessage");
  private static final long CAUSE = MEMORY.objectFieldOffset(Throwable.class, "cause");
  private static final long FRAMES = MEMORY.objectFieldOffset(Throwable.class, "stackTrace");

  private static final long OWNER = frameField("declaringClass");
  private static final long METHOD = frameField("methodName");
  private static final long VERSION = frameField("moduleVersion");
  private static final long FILE = frameField("fileName");
  private static final long LINE = frameField("lineNumber");

  /** Whether it is this class that asks the JVM for frames. */
  private static boolean reading;

  private Traces() {}

  private static long frameField(String name) {
    return MEMORY.objectFieldOffset(StackTraceElement.class, name);
  }

  /** Stands in for {@code getStackTrace}. */
  public static StackTraceElement[] frames(Throwable thrown) {
    trim(thrown);
    return thrown.getStackTrace();
  }

  /** Stands in for {@code super.getStackTrace}. */
  public static StackTraceElement[] framesSuper(Throwable thrown) {
    return trim(thrown).clone();
  }

  /** Stands in for {@code StackWalker.walk}, and leaves out the host's frames. */
  public static <T> T walk(
      StackWalker walker, Function<? super Stream<StackFrame>, ? extends T> function) {
    return walker.walk(frames -> function.apply(frames.filter(Traces::show)));
  }

  /** Stands in for {@code StackWalker.forEach}, and leaves out the host's frames. */
  public static void forEach(StackWalker walker, Consumer<? super StackFrame> action) {
    walker.forEach(
        frame -> {
          if (show(frame)) {
            action.accept(frame);
          }
        });
  }

  /** Readies a walker's frame for a robot, and tells whether the robot gets it. */
  private static boolean show(StackFrame frame) {
    try {
      // The frame keeps this element, and answers from it.
      hideJdkBuild(frame.toStackTraceElement());
    } catch (UnsupportedOperationException onlyClasses) {
      // This walker's frames have no file or line.
    }
    return !isHosts(frame.getClassName());
  }

  /** Takes from a frame of the JDK what differs between its updates and builds. */
  private static void hideJdkBuild(StackTraceElement frame) {
    if (frame.getModuleName() != null) {
      MEMORY.putReference(frame, VERSION, null);
      MEMORY.putReference(frame, FILE, null);
      MEMORY.putInt(frame, LINE, -1);
    }
  }

  private static boolean isHosts(String className) {
    return className.startsWith("jarena.");
  }

  /** Guards {@code printStackTrace}. */
  public static void print(Object[] operands) {
    List<Throwable> related = new ArrayList<>(List.of((Throwable) operands[0]));
    for (int i = 0; i < Math.min(related.size(), MAX_RELATED); i++) {
      Throwable thrown = related.get(i);
      trim(thrown);
      if (causeOf(thrown) != null) {
        related.add(causeOf(thrown));
      }
      related.addAll(List.of(thrown.getSuppressed()));
    }
  }

  /** Runs before a robot, or an incident, sees an exception. */
  public static void caught(Throwable outermost) {
    Throwable thrown = outermost;
    for (int i = 0; thrown != null && i < MAX_RELATED; i++, thrown = causeOf(thrown)) {
      if (MEMORY.getReference(thrown, MESSAGE) instanceof String message) {
        String worded =
            thrown.getClass() == IOException.class
                ? OpenFiles.wording(message, trim(thrown))
                : message;
        MEMORY.putReference(thrown, MESSAGE, ClassNames.withoutAddresses(worded));
      }
      // The JVM has read the frames of what an initialiser threw.
      if (MEMORY.getReference(thrown, FRAMES) instanceof Object[] frames && frames.length > 0) {
        trim(thrown);
      }
      if (thrown instanceof LinkageError) {
        linkageFailed(thrown);
      }
    }
  }

  private static void linkageFailed(Throwable error) {
    if (comesFromJdkInitialiser(error) || comesFromJdkInitialiser(causeOf(error))) {
      RobotContext.running().brokeJdkClass();
    }
    // The JVM words the cause differently when it meets the same failure again.
    if (error instanceof NoClassDefFoundError) {
      MEMORY.putReference(error, CAUSE, null);
    }
    // Reflection starts a fresh class from the JDK's code, and a kept one from the host's.
    StackTraceElement[] frames = trim(error);
    int first = 0;
    while (first < frames.length
        && (frames[first].getModuleName() != null || isHosts(frames[first].getClassName()))) {
      first++;
    }
    if (first < frames.length) {
      MEMORY.putReference(error, FRAMES, Arrays.copyOfRange(frames, first, frames.length));
    }
  }

  private static boolean comesFromJdkInitialiser(Throwable thrown) {
    StackTraceElement[] frames = thrown == null ? new StackTraceElement[0] : trim(thrown);
    for (StackTraceElement frame : frames) {
      if (frame.getModuleName() != null && frame.getMethodName().equals(INITIALISER)) {
        return true;
      }
    }
    return false;
  }

  /** Runs whenever the JVM hands out a robot's frames, as it does to serialise an exception. */
  public static void handedOut(StackTraceElement[] frames) {
    if (!reading && trimmed(frames) != frames && !isTheJvmReading()) {
      RobotContext.running().mayNotRepeat("read a stack trace from inside a static initialiser");
    }
    for (StackTraceElement frame : frames) {
      hideJdkBuild(frame);
      // `trimmed` goes on to find the frames of `Statics` by their name, and leaves them out.
      if (isHosts(frame.getClassName()) && !frame.getClassName().equals(Statics.class.getName())) {
        anonymise(frame);
      }
    }
  }

  /**
   * Makes one of the host's frames read {@code jarena.Host.call(Unknown Source)}, so that renaming
   * or moving the host's code changes nothing that a robot prints or computes. The frame is changed
   * in place, because the JDK has yet to read the class that it holds.
   */
  private static void anonymise(StackTraceElement frame) {
    MEMORY.putReference(frame, OWNER, "jarena.Host");
    MEMORY.putReference(frame, METHOD, "call");
    MEMORY.putReference(frame, FILE, null);
    MEMORY.putInt(frame, LINE, -1);
  }

  /**
   * A robot's own calls to {@code getStackTrace} are replaced, except the one in {@code Thread}.
   */
  private static boolean isTheJvmReading() {
    StackTraceElement[] callers = trim(new Throwable());
    for (int i = 0; i + 1 < callers.length; i++) {
      if (callers[i].getMethodName().equals("getOurStackTrace")) {
        return callers[i + 1].getMethodName().equals("getStackTrace")
            && (i + 2 == callers.length
                || !callers[i + 2].getClassName().equals("java.lang.Thread"));
      }
    }
    return false;
  }

  private static Throwable causeOf(Throwable thrown) {
    Object cause = MEMORY.getReference(thrown, CAUSE);
    return cause == thrown ? null : (Throwable) cause;
  }

  /** Trims an exception's frames for good, and returns them. */
  static StackTraceElement[] trim(Throwable thrown) {
    StackTraceElement[] frames;
    reading = true;
    try {
      frames = (StackTraceElement[]) Reader.OWN_FRAMES.invokeExact(thrown);
    } catch (Throwable failure) {
      throw (Error) failure;
    } finally {
      reading = false;
    }
    StackTraceElement[] kept = trimmed(frames);
    if (kept != frames) {
      MEMORY.putReference(thrown, FRAMES, kept);
    }
    return kept;
  }

  /**
   * A kept class is started by other frames than a fresh one. So a trace leaves those out, and ends
   * at an initialiser. Returns the same array if there is none.
   */
  private static StackTraceElement[] trimmed(StackTraceElement[] frames) {
    List<StackTraceElement> kept = new ArrayList<>();
    for (StackTraceElement frame : frames) {
      String owner = frame.getClassName();
      String method = ReusableCode.originalName(frame.getMethodName());
      if (INITIALISER.equals(method)) {
        kept.add(
            frame.getModuleName() != null
                ? frame
                : new StackTraceElement(owner, method, frame.getFileName(), frame.getLineNumber()));
        return kept.toArray(new StackTraceElement[0]);
      }
      if (method != null && !owner.equals(Statics.class.getName())) {
        kept.add(frame);
      }
    }
    return kept.size() == frames.length ? frames : kept.toArray(new StackTraceElement[0]);
  }

  /** A class of its own, so that robots which only catch exceptions need no method handle. */
  private static final class Reader {
    static final MethodHandle OWN_FRAMES;

    static {
      try {
        MethodType type = MethodType.methodType(StackTraceElement[].class);
        OWN_FRAMES =
            MethodHandles.privateLookupIn(Throwable.class, MethodHandles.lookup())
                .findVirtual(Throwable.class, "getOurStackTrace", type);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("this Java keeps stack traces in an unknown way", e);
      }
    }
  }
}
