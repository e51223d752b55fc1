package robocode;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.OutputStreamWriter;

/** Writes text to a file in the robot's data directory, within its quota. */
public class RobocodeFileWriter extends OutputStreamWriter {
  /** Opens a file, replacing its contents. */
  public RobocodeFileWriter(File file) throws IOException {
    super(new RobocodeFileOutputStream(file));
  }

  /** Opens a file, replacing its contents. */
  public RobocodeFileWriter(String fileName) throws IOException {
    super(new RobocodeFileOutputStream(fileName));
  }

  /** Opens a file, to append to it or to replace its contents. */
  public RobocodeFileWriter(String fileName, boolean append) throws IOException {
    super(new RobocodeFileOutputStream(fileName, append));
  }

  /** Always fails: name the file instead. */
  @SuppressWarnings("deprecation")
  public RobocodeFileWriter(FileDescriptor descriptor) {
    super(new RobocodeFileOutputStream(descriptor));
  }
}
