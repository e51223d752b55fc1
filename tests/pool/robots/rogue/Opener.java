package rogue;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Keeps its own data file open, over and over. */
public class Opener extends robocode.AdvancedRobot {
  @Override
  public void run() {
    List<Object> streams = new ArrayList<>();
    try {
      while (true) {
        streams.add(new FileInputStream(getDataFile("own")));
      }
    } catch (IOException noMore) {
      while (streams.size() > 0) {
        execute();
      }
    }
  }
}
