package trial;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import robocode.RobocodeFileOutputStream;

/** Waits for the test to fill its file, and crashes in every round if that gets one byte. */
public class Puppet extends robocode.AdvancedRobot {
  @Override
  public void run() {
    File file = getDataFile("order");
    try {
      new RobocodeFileOutputStream(file.getPath(), true).close();
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
    long bytes;
    do {
      bytes = file.length();
    } while (bytes == 0);
    if (bytes == 1) {
      throw new IllegalStateException("as ordered");
    }
  }
}
