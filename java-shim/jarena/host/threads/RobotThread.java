package jarena.host.threads;

import jarena.host.Inspection;
import jarena.host.RobotContext;
import jarena.host.profile.WorkProfile;
import jarena.runtime.Meter;
import jarena.runtime.Statics;
import java.lang.reflect.Constructor;
import java.util.concurrent.Executor;
import jdk.internal.access.SharedSecrets;
import robocode.exception.RobotException;

/**
 * A virtual thread for a robot's code, which runs only while the battle's own thread carries it.
 * Changing between them is then a switch of stacks, with no part for the operating system.
 */
public final class RobotThread implements Executor {
  private static final Constructor<?> BUILDER = builderWithScheduler();

  public final Thread thread;

  private final Thread carrier = SharedSecrets.getJavaLangAccess().currentCarrierThread();

  /** Runs, on any thread, whenever the JDK would let this one go on. It may be null. */
  Runnable onReady;

  private final WorkProfile.Calls calls = Inspection.PROFILES ? new WorkProfile.Calls() : null;
  private Runnable task;
  private boolean ready;
  private boolean asleep;
  private long depth;

  public RobotThread(String name, Runnable body) {
    try {
      thread = ((Thread.Builder) BUILDER.newInstance(this)).name(name).unstarted(body);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Java cannot make a thread with its own scheduler", e);
    }
  }

  private static Constructor<?> builderWithScheduler() {
    try {
      Constructor<?> builder =
          Class.forName("java.lang.ThreadBuilders$VirtualThreadBuilder")
              .getDeclaredConstructor(Executor.class);
      builder.setAccessible(true);
      return builder;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Java cannot make a thread with its own scheduler", e);
    }
  }

  @Override
  public void execute(Runnable continuation) {
    task = continuation;
    ready = true;
    if (onReady != null) {
      onReady.run();
    }
  }

  /** Runs the thread until it ends its turn. Returns false if it ended or blocked instead. */
  public boolean resume() {
    asleep = false;
    Meter.depth = depth;
    if (Inspection.PROFILES) {
      RobotContext.running().profile.switchTo(calls);
    }
    while (!asleep && ready) {
      ready = false;
      if (!ThreadSwitch.mayEnter(thread)) {
        task.run();
      } else if (ThreadSwitch.enter(thread, carrier)) {
        ready = true;
      }
    }
    depth = Meter.depth;
    // A thread that blocked inside an initialiser must not hold up the next robot.
    Statics.running = 0;
    return asleep;
  }

  /** Pauses the robot until its next turn. It must be called on the robot's thread. */
  public void endTurn() {
    if (!pause()) {
      throw new RobotException("A robot cannot take an action inside a static initialiser.");
    }
  }

  /**
   * Hands back to the battle's thread, or returns false where the stack cannot be moved. Unlike
   * parking, yielding is deaf to interrupts.
   */
  boolean pause() {
    if (Statics.running > 0) {
      return false;
    }
    asleep = true;
    ThreadSwitch.leave(thread);
    if (asleep) {
      asleep = false;
      return false;
    }
    return true;
  }

  /** Tells whether the JDK would let the thread run. */
  boolean canResume() {
    return ready;
  }

  public boolean isCurrent() {
    return Thread.currentThread() == thread;
  }
}
