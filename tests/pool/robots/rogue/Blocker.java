package rogue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;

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
}
