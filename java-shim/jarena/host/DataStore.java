package jarena.host;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The data folders of a battle. All copies of a class share one, as in classic. A folder reaches
 * the disk only when a robot asks for it, which few do.
 */
final class DataStore {
  private static final class Folder {
    final Map<String, byte[]> startFiles = new TreeMap<>();
    boolean kept;
    Path path;
  }

  private final Path scratch;
  private final Map<String, Folder> folders = new HashMap<>();
  private boolean used;

  DataStore(Path scratch) {
    this.scratch = scratch;
  }

  private Folder folder(String className) {
    folders.putIfAbsent(className, new Folder());
    return folders.get(className);
  }

  /** Starts a folder with files from earlier battles, and hands it back at the end. */
  void keep(String className, Map<String, byte[]> files) {
    Folder folder = folder(className);
    folder.kept = true;
    folder.startFiles.putAll(files);
  }

  /** Adds a robot's packaged files. As in classic, those of a jar replace stored ones. */
  void enter(Entry entry) {
    Map<String, byte[]> files = folder(entry.className()).startFiles;
    Map<String, byte[]> packaged = entry.code().filesUnder(entry.dataPath());
    if (!entry.fromJar()) {
      packaged.keySet().removeAll(files.keySet());
    }
    files.putAll(packaged);
  }

  /** Returns what counts against the quota at the start: the files directly in the folder. */
  long startSize(Entry entry) {
    long size = 0;
    for (Map.Entry<String, byte[]> file : folder(entry.className()).startFiles.entrySet()) {
      size += file.getKey().contains("/") ? 0 : file.getValue().length;
    }
    return size;
  }

  Path open(Entry entry) {
    Folder folder = folder(entry.className());
    if (folder.path == null) {
      used = true;
      folder.path = scratch.resolve(entry.dataPath());
      try {
        Files.createDirectories(folder.path);
        for (Map.Entry<String, byte[]> file : folder.startFiles.entrySet()) {
          Path path = folder.path.resolve(file.getKey());
          Files.createDirectories(path.getParent());
          Files.write(path, file.getValue());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return folder.path;
  }

  /** Writes out the kept folders that were used, and empties the scratch folder. */
  void close(Wire.Writer out) throws IOException {
    Map<String, Path> changed = new TreeMap<>();
    for (Map.Entry<String, Folder> folder : folders.entrySet()) {
      if (folder.getValue().kept && folder.getValue().path != null) {
        changed.put(folder.getKey(), folder.getValue().path);
      }
    }
    out.number(changed.size());
    for (Map.Entry<String, Path> folder : changed.entrySet()) {
      Map<String, byte[]> files = new TreeMap<>();
      for (File file : children(folder.getValue().toFile())) {
        if (file.isFile()) {
          files.put(file.getName(), Files.readAllBytes(file.toPath()));
        }
      }
      out.text(folder.getKey());
      out.files(files);
    }
    if (used) {
      empty(scratch.toFile());
    }
  }

  private static File[] children(File folder) {
    File[] children = Files.isSymbolicLink(folder.toPath()) ? null : folder.listFiles();
    return children == null ? new File[0] : children;
  }

  private static void empty(File folder) throws IOException {
    for (File child : children(folder)) {
      empty(child);
      Files.delete(child.toPath());
    }
  }
}
