package sandbox;

import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import robocode.StatusEvent;

/** Prints its own stack in each way that Java has, from a handler that the host calls. */
public class TraceReader extends Tryer {
  @Override
  public void onStatus(StatusEvent event) {
    if (event.getTime() == 1) {
      ask("exception", () -> Arrays.toString(new Throwable().getStackTrace()));
      ask("thread", () -> Arrays.toString(Thread.currentThread().getStackTrace()));
      ask("printed", TraceReader::printed);
      ask("serialised", TraceReader::serialised);
      ask("walked", () -> StackWalker.getInstance().walk(frames -> frames.toList()));
      ask("visited", TraceReader::visited);
    }
  }

  private static String printed() {
    StringWriter text = new StringWriter();
    new Throwable().printStackTrace(new PrintWriter(text));
    return text.toString().replace('\n', ' ');
  }

  private static String serialised() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(new Throwable());
    return bytes.toString(StandardCharsets.ISO_8859_1).replaceAll("[^!-~]", " ");
  }

  private static List<Object> visited() {
    List<Object> frames = new ArrayList<>();
    StackWalker.getInstance().forEach(frames::add);
    return frames;
  }
}
