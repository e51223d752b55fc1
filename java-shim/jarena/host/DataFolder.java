package jarena.host;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import robocode.exception.RobotException;

/** One robot's use of its data folder: its quota and its open streams. */
final class DataFolder {
  private static final long QUOTA = 200_000;
  private static final int MAX_STREAMS = 5;

  /** From this version of Robocode on, asking for a missing file creates it. */
  private static final int[] CREATES_FILES = {1, 8, 2, 0};

  private final Seat seat;
  private final List<Stream> streams = new ArrayList<>();

  /** Bytes written in this battle, less those of the files that were overwritten. */
  private long grown;

  DataFolder(Seat seat) {
    this.seat = seat;
  }

  File directory() {
    return seat.battle.data.open(seat.entry).toFile();
  }

  long quotaLeft() {
    return QUOTA - seat.battle.data.startSize(seat.entry) - grown;
  }

  @SuppressWarnings("removal")
  File file(String name) {
    if (name.contains("..")) {
      throw new java.security.AccessControlException("A data file's name cannot contain \"..\".");
    }
    String plainName = name.replace("*", "");
    File file = new File(directory(), plainName);
    byte[] packaged = seat.entry.code().file(seat.entry.dataPath() + plainName);
    if (!file.exists() && (packaged != null || !isOld(seat.entry.robocodeVersion()))) {
      try (OutputStream out = new FileOutputStream(file)) {
        out.write(packaged == null ? new byte[0] : packaged);
      } catch (IOException e) {
        seat.console.notice("The data file " + plainName + " could not be created.");
      }
    }
    return file;
  }

  private static boolean isOld(String version) {
    String[] parts = version.trim().split(" ")[0].split("\\.");
    int[] numbers = new int[CREATES_FILES.length];
    try {
      for (int i = 0; i < Math.min(parts.length, numbers.length); i++) {
        numbers[i] = Integer.parseInt(parts[i]);
      }
    } catch (NumberFormatException notAVersion) {
      return false;
    }
    return Arrays.compare(numbers, CREATES_FILES) < 0;
  }

  OutputStream open(String path, boolean append) throws IOException {
    if (!seat.entry.advanced()) {
      throw new RobotException("Only an advanced robot can write files.");
    }
    File file = new File(path);
    if (!directory().getCanonicalFile().equals(file.getCanonicalFile().getParentFile())) {
      throw new SecurityException("A robot can write only in its data folder, not to " + path);
    }
    if (streams.size() == MAX_STREAMS) {
      throw new SecurityException("A robot can have only " + MAX_STREAMS + " files open at once.");
    }
    long overwritten = append ? 0 : file.length();
    Stream stream = new Stream(new FileOutputStream(file, append));
    grown -= overwritten;
    streams.add(stream);
    return stream;
  }

  void closeStreams() throws IOException {
    while (!streams.isEmpty()) {
      streams.getLast().close();
    }
  }

  private final class Stream extends OutputStream {
    private final OutputStream file;

    Stream(OutputStream file) {
      this.file = file;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, bytes.length);
      if (length > quotaLeft()) {
        close();
        String message = "The data folder's quota of " + QUOTA + " bytes is used up.";
        seat.console.notice(message);
        throw new IOException(message);
      }
      grown += length;
      file.write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      streams.remove(this);
      file.close();
    }
  }
}
