package jarena.runtime;

import jarena.host.RobotContext;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * A robot's stopwatch and its sleep, on its own clock. For dates, see {@code host.NativeOverrides}.
 */
public final class Time {
  private Time() {}

  /** Stands in for {@code System.nanoTime}. */
  public static long nanoTime() {
    return RobotContext.running().clock().now();
  }

  /** Stands in for {@code Thread.sleep}. */
  public static void sleep(long millis) throws InterruptedException {
    sleep(millis, 0);
  }

  /** Stands in for {@code Thread.sleep}. */
  public static void sleep(long millis, int nanos) throws InterruptedException {
    sleep(TimeUnit.NANOSECONDS, span(millis, nanos));
  }

  /** Stands in for {@code Thread.sleep}. */
  public static void sleep(Duration time) throws InterruptedException {
    sleep(TimeUnit.NANOSECONDS, TimeUnit.NANOSECONDS.convert(time));
  }

  /** Stands in for {@code TimeUnit.sleep}. */
  public static void sleep(TimeUnit unit, long time) throws InterruptedException {
    RobotContext.running()
        .scheduler()
        .awaitInterruptibly(() -> false, Math.max(0, unit.toNanos(time)));
  }

  /** Runs before a call that can wait in real time. */
  public static void realWait(String member) {
    RobotContext.running().mayWait();
    Randomness.unseeded(member);
  }

  private static long span(long millis, int nanos) {
    if (millis < 0 || nanos < 0 || nanos > 999_999) {
      throw new IllegalArgumentException("timeout value is out of range");
    }
    return Math.min(TimeUnit.MILLISECONDS.toNanos(millis), Long.MAX_VALUE - nanos) + nanos;
  }

  /** Returns the nanoseconds of a wait for which zero means no limit. */
  static long timeout(long millis, int nanos) {
    long span = span(millis, nanos);
    return span == 0 ? Long.MAX_VALUE : span;
  }
}
