package jarena.runtime;

import jarena.host.Seat;
import java.util.Collection;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.stream.BaseStream;
import java.util.stream.Stream;

/** Executors whose threads are the robot's own, and streams that need none. */
public final class Pools {
  private Pools() {}

  /** Stands in for {@code Executors.newFixedThreadPool}. */
  public static ExecutorService fixed(int size) {
    return Executors.newFixedThreadPool(size, work -> Seat.running().crew().newPoolThread(work));
  }

  /** Stands in for {@code Executors.newFixedThreadPool}. The factory's threads would be real. */
  public static ExecutorService fixed(int size, ThreadFactory unused) {
    return fixed(size);
  }

  /** Stands in for {@code Executors.newSingleThreadExecutor}. */
  public static ExecutorService single() {
    return fixed(1);
  }

  /** Stands in for {@code Executors.newCachedThreadPool}, whose threads time out in real time. */
  public static ExecutorService cached() {
    return fixed(4);
  }

  /** Stands in for {@code Collection.parallelStream}. */
  public static <T> Stream<T> stream(Collection<T> items) {
    return items.stream();
  }

  /** Stands in for {@code BaseStream.parallel}. */
  public static <S extends BaseStream<?, ?>> S same(S stream) {
    return stream;
  }
}
