package jarena.runtime;

import jarena.host.Seat;
import java.util.Collections;
import java.util.List;

/** What a robot's calls for chance become: draws from its own seeded stream. */
public final class Chance {
  private Chance() {}

  /** Stands in for {@code Math.random}. */
  public static double random() {
    return Seat.running().random().nextDouble();
  }

  /** Returns the seed for a {@code new Random()}. */
  public static long seed() {
    return Seat.running().random().nextLong();
  }

  /** Stands in for {@code Collections.shuffle}. */
  public static void shuffle(List<?> list) {
    Collections.shuffle(list, Seat.running().random());
  }
}
