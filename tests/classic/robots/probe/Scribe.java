package probe;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import robocode.RobocodeFileOutputStream;

/** Writes data files up to the limits, and reads one back in the next round. */
public class Scribe extends Probe {
  private void write(String name, int bytes, boolean append) throws IOException {
    try (OutputStream file = new RobocodeFileOutputStream(getDataFile(name).getPath(), append)) {
      file.write(new byte[bytes]);
    }
  }

  private void state(String label) {
    note(label, getDataFile("log").length(), getDataQuotaAvailable());
  }

  @Override
  public void run() {
    state("start");
    File starred = getDataFile("a*b");
    note(starred.getName(), starred.exists(), getDataDirectory().getName());
    Log.attempt("write", () -> write("log", 1000, false));
    state("written");
    Log.attempt("append", () -> write("log", 500, true));
    state("appended");
    Log.attempt("overwrite", () -> write("log", 200, false));
    state("overwritten");
    Log.attempt("spare", () -> write("spare", 300, false));
    state("deleted " + getDataFile("spare").delete());
    if (getRoundNum() == 1) {
      Log.attempt("beyond the quota", () -> write("log", 200_000, true));
      state("refused");
    }
  }
}
