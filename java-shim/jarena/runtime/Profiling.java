package jarena.runtime;

import jarena.host.Inspection;
import jarena.host.RobotContext;
import jarena.host.debug.Debugger;

/** Tells the running robot's profile whose work comes next. */
public final class Profiling {
  private Profiling() {}

  /** Runs before each of a method's payments, in classes that were rewritten for a profile. */
  public static void at(String method, long depth) {
    if (counts()) {
      RobotContext.running().profile.at(method, Meter.calls(depth));
    }
  }

  /** Runs before the host charges work to the robot's method that has called it. */
  static void atCaller() {
    if (counts()) {
      RobotContext.running().profile.returnTo(Meter.calls(Meter.depth));
    }
  }

  private static boolean counts() {
    return Inspection.PROFILES
        && RobotContext.running() != null
        && !(Inspection.DEBUGS && Debugger.isEvaluating());
  }
}
