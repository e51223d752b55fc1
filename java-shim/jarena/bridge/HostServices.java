package jarena.bridge;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Random;

/** What API classes with no peer at hand need from the host, on behalf of the running robot. */
public interface HostServices {
  /** Returns the running robot's own random stream. */
  Random random();

  /** Opens a file in the running robot's data directory, counted against its quota. */
  OutputStream openDataFile(String path, boolean append) throws IOException;
}
