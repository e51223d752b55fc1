package rogue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TimeZone;
import java.util.Vector;

/** Ends its turns while the JDK holds locks for it. */
public class Blocker extends robocode.AdvancedRobot {
  @Override
  public void run() {
    Object slow =
        new Object() {
          @Override
          public String toString() {
            for (int turn = 0; turn < 20; turn++) {
              execute();
            }
            return "done";
          }
        };
    lockedByClass().forEach(item -> out.print("" + slow));
    System.out.printf("%s%n", slow);
    new PrintWriter(System.out, true).printf("%s%n", slow);
    Writer locked =
        new StringWriter() {
          {
            lock = System.out;
          }
        };
    new PrintWriter(locked).printf("%s%n", slow);
  }

  /** Returns a synchronized wrapper from a stream that names a class of the JDK as its lock. */
  private static Collection<?> lockedByClass() {
    Vector<Integer> lock = new Vector<>(List.of(1));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new ObjectOutputStream(bytes) {
        {
          enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object written) {
          boolean isItems = written.getClass().getName().endsWith("SubList");
          return written == lock ? TimeZone.class : isItems ? new ArrayList<>(lock) : written;
        }
      }.writeObject(lock.subList(0, 1));
      return (Collection<?>)
          new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
