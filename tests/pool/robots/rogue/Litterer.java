package rogue;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;

/** Opens files and deflaters and never closes them, but keeps none. */
public class Litterer extends robocode.AdvancedRobot {
  @Override
  public void run() {
    try {
      for (int i = 0; i < 500; i++) {
        new FileInputStream(getDataFile("own")).read();
        new Deflater().finish();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
