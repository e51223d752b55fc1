package again;

import java.awt.Color;
import java.awt.Font;
import java.awt.Polygon;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.LogRecord;

/** Looks at the numbers and names that the JVM hands out, and at the machine's properties. */
public class Namer extends Witness {
  @Override
  void look() throws Exception {
    Runnable lambda = () -> {};
    say(
        "lambda",
        lambda.getClass().getName() + " " + lambda + " " + Comparator.comparing(String::length));
    try {
      say("cast", (String) (Object) lambda);
    } catch (ClassCastException e) {
      say("cast", e.getMessage());
    }
    say("thread", Thread.currentThread() + " " + new Thread() + " " + new Thread().threadId());
    LogRecord record = new LogRecord(Level.INFO, "");
    say("record", record.getSequenceNumber() + " " + record.getLongThreadID());
    say(
        "properties",
        Integer.getInteger("sun.arch.data.model")
            + " "
            + Long.getLong("java.util.concurrent.ForkJoinPool.common.parallelism")
            + " "
            + Boolean.getBoolean("java.awt.headless")
            + " "
            + Color.getColor("sun.arch.data.model")
            + " "
            + Font.getFont("java.home"));
    String word = new StringBuilder("unheard").append("-of").toString();
    say("interned", word.intern() == word);
    Object[] shared = {
      String.class,
      Object.class,
      Polygon.class,
      TimeUnit.DAYS,
      Thread.State.NEW,
      "",
      "java.base",
      "main",
      "UTF-8",
      "true",
      "value",
      String.class.getName(),
      Locale.US.getLanguage(),
      7,
      Boolean.TRUE,
      List.of(),
      Locale.US
    };
    for (Object object : shared) {
      say("identity", System.identityHashCode(object));
    }
  }
}
