package probe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import robocode.util.Utils;

/** Draws from each source of chance that belongs to a robot. */
public class Gambler extends Probe {
  @Override
  public void run() {
    List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5));
    Collections.shuffle(cards);
    note(
        Math.random(),
        StrictMath.random(),
        new Random().nextInt(),
        Utils.getRandom().nextInt(),
        new Random(7).nextInt(),
        cards);
  }
}
