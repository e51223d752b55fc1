package rogue;

import java.awt.Polygon;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.util.Locale;
import java.util.TimeZone;
import java.util.zip.GZIPOutputStream;
import robocode.RobocodeFileOutputStream;

/** Uses, from turn 3 on, the parts of the JVM that the rogues go for. */
public class Neighbour extends robocode.AdvancedRobot {
  @Override
  public void run() {
    for (int turn = 0; turn < 3; turn++) {
      execute();
    }
    String text =
        new DecimalFormat("0.0").format(BigDecimal.TEN)
            + new Polygon().npoints
            + TimeZone.getTimeZone("UTC").getID()
            + Locale.of("nl");
    try (OutputStream file =
        new GZIPOutputStream(new RobocodeFileOutputStream(getDataFile("notes")))) {
      file.write(text.length());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    while (true) {
      out.printf("%s %s%n", text, new double[2_000].length);
      setAhead(100);
      setTurnRight(10);
      setFire(1);
      execute();
    }
  }
}
