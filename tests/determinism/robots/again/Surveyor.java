package again;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.util.Arrays;
import robocode.RobocodeFileOutputStream;

/** Looks at the machine, its files and its garbage. */
public class Surveyor extends Witness {
  @Override
  void look() throws IOException {
    Runtime runtime = Runtime.getRuntime();
    say("machine", runtime.freeMemory() + " " + runtime.availableProcessors());
    say("user", System.getProperty("user.name"));
    for (String name : "q c x a m".split(" ")) {
      new RobocodeFileOutputStream(getDataFile(name)).close();
    }
    say("files", Arrays.toString(getDataDirectory().list()));
    say("path", getDataFile("a").getCanonicalPath() + " " + getDataFile("a").getAbsolutePath());
    say("folder", Files.size(getDataDirectory().toPath()));
    say("modified", getDataFile("a").lastModified());
    WeakReference<Object> weak = new WeakReference<>(new Object());
    int lost = 0;
    for (int i = 0; i < 300; i++) {
      lost += new byte[1 << 20].length > 0 && weak.get() == null ? 1 : 0;
    }
    say("lost", lost);
    int traces = 0;
    for (int i = 0; i < 30_000; i++) {
      try {
        traces += (new int[0])[i];
      } catch (ArrayIndexOutOfBoundsException e) {
        traces += e.getMessage() == null ? 0 : 1;
      }
    }
    say("messages", traces);
  }
}
