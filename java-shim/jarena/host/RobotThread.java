package jarena.host;

import jarena.runtime.Meter;
import java.lang.reflect.Constructor;
import java.util.concurrent.Executor;
import robocode.exception.RobotException;

/**
 * A virtual thread that runs only when the battle's own thread lends itself to it. A hand-over is
 * then a switch of stacks, with no part for the operating system.
 */
final class RobotThread implements Executor {
  private static final Constructor<?> BUILDER = builderWithScheduler();

  private final Thread thread;
  private Runnable next;
  private boolean asleep;
  private int depth;

  RobotThread(String name, Runnable life) {
    try {
      thread = ((Thread.Builder) BUILDER.newInstance(this)).name(name).unstarted(life);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Java cannot make a thread with its own scheduler", e);
    }
    thread.start();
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
    next = continuation;
  }

  /** Runs the thread until it ends its turn. Returns false if it will not run again. */
  boolean resume() {
    asleep = false;
    Meter.depth = depth;
    while (!asleep && next != null) {
      Runnable continuation = next;
      next = null;
      continuation.run();
    }
    depth = Meter.depth;
    return asleep;
  }

  /** Called on the thread itself. Unlike parking, yielding is deaf to interrupts. */
  void endTurn() {
    asleep = true;
    Thread.yield();
    if (asleep) {
      asleep = false;
      throw new RobotException("A robot cannot take an action inside a static initialiser.");
    }
  }

  boolean isCurrent() {
    return Thread.currentThread() == thread;
  }
}
