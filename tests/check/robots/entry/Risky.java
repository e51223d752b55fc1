package entry;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import robocode.Robot;

/** Makes doubtful calls, but not those of its class Unused. */
public class Risky extends Robot {
  static class Queue extends LinkedBlockingQueue<String> {
    private static final long serialVersionUID = 1;
  }

  static class Unused {
    Object process = new ProcessBuilder();
  }

  IntConsumer leave = System::exit;

  Object attempt() throws Exception {
    new java.io.FileWriter("notes").close();
    new Queue().poll(1, TimeUnit.SECONDS);
    return Class.forName("entry.Tidy");
  }
}
