package rogue;

import java.util.ArrayList;
import java.util.List;

/** Keeps nine tenths of the heap that the rumble's clients give to a battle of this size. */
public class Keeper extends robocode.AdvancedRobot {
  private static final List<byte[]> KEPT = new ArrayList<>();

  @Override
  public void run() {
    int megabytes = (getOthers() > 1 ? 1024 : 512) * 9 / 10;
    while (KEPT.size() < megabytes) {
      KEPT.add(new byte[1 << 20]);
    }
  }
}
