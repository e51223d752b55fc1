package rogue;

import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;

/** Keeps deflaters, each of which has 256 KB outside the heap. */
public class Zipper extends robocode.AdvancedRobot {
  @Override
  public void run() {
    List<Deflater> kept = new ArrayList<>();
    while (true) {
      kept.add(new Deflater());
      if (kept.size() % 20 == 0) {
        execute();
      }
    }
  }
}
