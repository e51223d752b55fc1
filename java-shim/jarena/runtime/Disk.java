package jarena.runtime;

import jarena.host.threads.Clock;
import java.io.File;
import java.io.FileFilter;
import java.io.FilenameFilter;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** What a robot learns about files that would otherwise depend on the machine or the moment. */
public final class Disk {
  private static final Path HERE = Path.of("").toAbsolutePath();

  private Disk() {}

  /** Stands in for {@code File.list}. */
  public static String[] list(File folder) {
    return list(folder, null);
  }

  /** Stands in for {@code File.list}. The filter, too, meets the names in order. */
  public static String[] list(File folder, FilenameFilter filter) {
    // A subclass's own version may be what is calling.
    String[] names = new File(folder.getPath()).list();
    return names == null
        ? null
        : Arrays.stream(names)
            .sorted()
            .filter(name -> filter == null || filter.accept(folder, name))
            .toArray(String[]::new);
  }

  /** Stands in for {@code File.listFiles}. */
  public static File[] files(File folder) {
    return files(folder, (FilenameFilter) null);
  }

  /** Stands in for {@code File.listFiles}. */
  public static File[] files(File folder, FileFilter filter) {
    return files(folder, (parent, name) -> filter == null || filter.accept(new File(parent, name)));
  }

  /** Stands in for {@code File.listFiles}. */
  public static File[] files(File folder, FilenameFilter filter) {
    String[] names = list(folder, filter);
    return names == null
        ? null
        : Arrays.stream(names).map(name -> new File(folder, name)).toArray(File[]::new);
  }

  /** Stands in for {@code File.lastModified}. */
  public static long modified(File file) {
    return file.exists() ? Clock.EARLIEST_MILLIS : 0;
  }

  /** Stands in for {@code File.length}. A folder's length is up to the file system. */
  public static long length(File file) {
    return file.isDirectory() ? 0 : new File(file.getPath()).length();
  }

  /** Stands in for {@code Files.size}. */
  public static long size(Path file) throws IOException {
    return Files.isDirectory(file) ? 0 : Files.size(file);
  }

  /**
   * Stands in for {@code File.getAbsolutePath}. A relative path works, and is the same anywhere.
   */
  public static String absolutePath(File file) {
    return file.getPath();
  }

  /** Stands in for {@code File.getAbsoluteFile}. */
  public static File absoluteFile(File file) {
    return file;
  }

  /** Stands in for {@code File.getCanonicalPath}. */
  public static String canonicalPath(File file) throws IOException {
    Path real = Path.of(new File(file.getPath()).getCanonicalPath());
    return file.isAbsolute() ? real.toString() : HERE.relativize(real).toString();
  }

  /** Stands in for {@code File.getCanonicalFile}. */
  public static File canonicalFile(File file) throws IOException {
    return new File(canonicalPath(file));
  }

  /** Stands in for {@code Files.lines}. */
  public static Stream<String> lines(Path file) throws IOException {
    return Files.readAllLines(file).stream();
  }

  /** Stands in for {@code Files.lines}, which can keep the file mapped into memory. */
  public static Stream<String> lines(Path file, Charset charset) throws IOException {
    return Files.readAllLines(file, charset).stream();
  }
}
