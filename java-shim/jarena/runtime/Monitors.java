package jarena.runtime;

import jarena.host.RobotContext;
import jarena.host.threads.Locks;

/** What a robot's {@code synchronized}, {@code wait} and {@code notify} become. */
public final class Monitors {
  private Monitors() {}

  private static Locks locks() {
    return RobotContext.running().scheduler().locks();
  }

  /** Starts a synchronized block or method. */
  public static void enter(Object lock) {
    locks().enter(lock);
  }

  /** Ends a synchronized block or method. */
  public static void exit(Object lock) {
    locks().exit(lock);
  }

  /** Stands in for {@code Thread.holdsLock}. */
  public static boolean holdsLock(Object lock) {
    return locks().holds(lock);
  }

  /** Stands in for {@code Object.wait}. */
  public static void await(Object lock) throws InterruptedException {
    await(lock, 0, 0);
  }

  /** Stands in for {@code Object.wait}. */
  public static void await(Object lock, long millis) throws InterruptedException {
    await(lock, millis, 0);
  }

  /** Stands in for {@code Object.wait}. */
  public static void await(Object lock, long millis, int nanos) throws InterruptedException {
    locks().await(lock, Time.timeout(millis, nanos));
  }

  /** Stands in for {@code Object.notify}. */
  public static void signal(Object lock) {
    locks().signal(lock, 1);
  }

  /** Stands in for {@code Object.notifyAll}. */
  public static void signalAll(Object lock) {
    locks().signal(lock, Integer.MAX_VALUE);
  }
}
