package jarena.host.files;

import jarena.host.Battle;
import jarena.host.RobotContext;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Tells a fault of the machine from a robot's own mistake with a file, by trying the same with a
 * file of the host's. A fault ends the battle without a result.
 */
public final class MachineFaults {
  private static final String SHIM = System.getProperty("java.class.path");

  private final Battle battle;
  private final File probe;

  public MachineFaults(Battle battle, Path scratch) {
    this.battle = battle;
    probe = scratch.resolve(".probe").toFile();
  }

  /** Ends the battle unless a file can be opened. */
  public void requireDescriptor() {
    try {
      new FileInputStream(SHIM).close();
    } catch (IOException e) {
      throw fail("open", e);
    }
  }

  /** Ends the battle unless a file can be made and written. */
  public void requireDisk() {
    try {
      try (OutputStream out = new FileOutputStream(probe)) {
        out.write(0);
      }
      Files.delete(probe.toPath());
    } catch (IOException e) {
      throw fail("write", e);
    }
  }

  /** Opens a file to write it. If that throws an exception, the file's name is the cause. */
  OutputStream create(File file, boolean append) throws IOException {
    try {
      return new FileOutputStream(file, append);
    } catch (IOException e) {
      requireDisk();
      throw e;
    }
  }

  /** Writes a whole file. If that throws an exception, the file's name is the cause. */
  void write(File file, byte[] content) throws IOException {
    OutputStream created = create(file, false);
    try (created) {
      created.write(content);
    } catch (IOException e) {
      throw fail("write", e);
    }
  }

  /** Ends the battle, and returns the error that stops the running robot. */
  Error fail(String verb, IOException cause) {
    battle.outbox.post(0, "fault", "cannot " + verb + " robots' files: " + cause.getMessage());
    return RobotContext.running().stop();
  }
}
