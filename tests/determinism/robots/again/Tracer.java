package again;

import java.io.PrintWriter;
import java.io.StringWriter;

/** Reads the traces of static initialisers. A worker can keep its classes between battles. */
public class Tracer extends Witness {
  private static final class Early {
    static final Throwable MADE = new Throwable();
  }

  private static final class Broken {
    static int value = Integer.parseInt("none");
  }

  private static String printed(Throwable thrown) {
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  @Override
  void look() throws Exception {
    say("early", printed(Early.MADE));
    for (int attempt = 0; attempt < 2; attempt++) {
      try {
        say("broken", Broken.value);
      } catch (LinkageError e) {
        say("broken", printed(e) + e.getCause());
      }
    }
  }
}
