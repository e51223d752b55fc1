package jarena.host;

import jarena.bridge.HostServices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Random;

/** Serves the API's static calls on behalf of whichever robot is running. */
final class Services implements HostServices {
  @Override
  public Random random() {
    return RobotContext.running().random();
  }

  @Override
  public OutputStream openDataFile(String path, boolean append) throws IOException {
    return RobotContext.running().folder.open(path, append);
  }
}
