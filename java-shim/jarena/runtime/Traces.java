package jarena.runtime;

import jarena.reuse.LastingCode;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;

/** Stack traces that read the same whether or not the worker keeps a robot's classes. */
public final class Traces {
  private static final String INITIALISER = "<clinit>";

  private Traces() {}

  /** Stands in for {@code getStackTrace}. */
  public static StackTraceElement[] frames(Throwable thrown) {
    return upToInitialiser(thrown.getStackTrace());
  }

  /** Stands in for {@code super.getStackTrace}. */
  public static StackTraceElement[] framesSuper(Throwable thrown) throws Throwable {
    MethodType type = MethodType.methodType(StackTraceElement[].class);
    return upToInitialiser(
        (StackTraceElement[])
            MethodHandles.privateLookupIn(Throwable.class, MethodHandles.lookup())
                .findSpecial(Throwable.class, "getStackTrace", type, Throwable.class)
                .invokeExact(thrown));
  }

  /** A kept class is started by other frames than a fresh one, so the trace ends before those. */
  private static StackTraceElement[] upToInitialiser(StackTraceElement[] frames) {
    if (frames == null) {
      return null;
    }
    List<StackTraceElement> kept = new ArrayList<>();
    for (StackTraceElement frame : frames) {
      if (frame != null && INITIALISER.equals(LastingCode.originalName(frame.getMethodName()))) {
        kept.add(
            new StackTraceElement(
                frame.getClassName(), INITIALISER, frame.getFileName(), frame.getLineNumber()));
        return kept.toArray(new StackTraceElement[0]);
      }
      kept.add(frame);
    }
    return frames;
  }
}
