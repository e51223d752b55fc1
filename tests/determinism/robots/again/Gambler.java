package again;

import java.security.SecureRandom;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** Draws from every source of chance. */
public class Gambler extends Witness {
  @Override
  void look() {
    Random local = ThreadLocalRandom.current();
    Supplier<ThreadLocalRandom> reference = ThreadLocalRandom::current;
    say("local", local.nextLong() + " " + reference.get().nextDouble(1, 2));
    say("secure", new SecureRandom().nextLong());
    say("splittable", new SplittableRandom().nextLong());
    say("default", RandomGenerator.getDefault().nextLong());
    say("uuid", UUID.randomUUID());
  }
}
