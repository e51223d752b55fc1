package shortcuts;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HexFormat;
import robocode.Robot;

/** Starts a class by reading an object, and steers by a stack trace and an enum's field. */
public class Archivist extends Robot {
  static double angle;

  @Override
  public void run() {
    // An object of the class shortcuts.Memo, with its default version and no fields.
    String saved = "aced00057372000e73686f7274637574732e4d656d6f59851109019e8fed0200007870";
    try (var in = new ObjectInputStream(new ByteArrayInputStream(HexFormat.of().parseHex(saved)))) {
      in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
    turnRight(angle + Pace.SLOW.length());
  }
}

@SuppressWarnings("serial")
final class Memo implements Serializable {
  static {
    Archivist.angle =
        90 * Math.random() + Arrays.toString(new Throwable().getStackTrace()).hashCode() % 90;
  }
}
