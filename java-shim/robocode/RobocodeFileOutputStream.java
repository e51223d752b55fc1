package robocode;

import jarena.bridge.Bridge;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.OutputStream;
import robocode.exception.RobotException;

/** Writes bytes to a file in the robot's data directory, within its quota. */
public class RobocodeFileOutputStream extends OutputStream {
  private final String name;
  private final OutputStream file;

  /** Opens a file, replacing its contents. */
  public RobocodeFileOutputStream(File file) throws IOException {
    this(file.getPath());
  }

  /** Opens a file, replacing its contents. */
  public RobocodeFileOutputStream(String fileName) throws IOException {
    this(fileName, false);
  }

  /** Opens a file, to append to it or to replace its contents. */
  public RobocodeFileOutputStream(String fileName, boolean append) throws IOException {
    name = fileName;
    file = Bridge.host().openDataFile(fileName, append);
  }

  /**
   * @deprecated Always fails: name the file instead.
   */
  @Deprecated
  public RobocodeFileOutputStream(FileDescriptor descriptor) {
    throw new RobotException("A robot cannot write to a FileDescriptor; use getDataFile().");
  }

  /** Returns the path that the stream was opened with. */
  public final String getName() {
    return name;
  }

  @Override
  public final void write(int value) throws IOException {
    file.write(value);
  }

  @Override
  public final void write(byte[] bytes) throws IOException {
    file.write(bytes);
  }

  @Override
  public final void write(byte[] bytes, int offset, int length) throws IOException {
    file.write(bytes, offset, length);
  }

  @Override
  public final void flush() throws IOException {
    file.flush();
  }

  @Override
  public final void close() throws IOException {
    file.close();
  }
}
