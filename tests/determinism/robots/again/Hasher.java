package again;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Looks at identity hashes and at orders that the JDK leaves open. */
public class Hasher extends Witness {
  enum Mood {
    CALM,
    ANGRY,
    SCARED
  }

  @Override
  void look() {
    Runnable lambda = () -> {};
    List<Object> things =
        List.of(
            this,
            new Object(),
            new double[] {1},
            new int[2][2],
            Mood.ANGRY,
            TimeUnit.DAYS,
            Hasher.class,
            String.class,
            robocode.Robot.class,
            lambda,
            out,
            new StringBuilder(),
            Thread.currentThread());
    say("hashes", things.stream().map(System::identityHashCode).toList());
    Set<Integer> hashes = new HashSet<>();
    for (int i = 0; i < 20_000; i++) {
      Object own = new Object() {};
      if (own.hashCode() != System.identityHashCode(own)) {
        throw new IllegalStateException("a hash changed");
      }
      hashes.add(own.hashCode());
      hashes.add(new double[] {i}.hashCode());
    }
    say("spread", hashes.size() > 39_900);
    say("sum", hashes.hashCode());
    say("enums", new HashSet<>(List.of(Mood.values())));
    say("set", Set.of("a", "b", "c", "d", "e", "f", "g") + " " + Set.of(1, 2));
    say("map", Map.of("a", 1, "b", 2, "c", 3, "d", 4));
    say("methods", Arrays.toString(robocode.Rules.class.getDeclaredMethods()).hashCode());
  }
}
