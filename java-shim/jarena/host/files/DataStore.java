package jarena.host.files;

import jarena.host.RobotSetup;
import jarena.host.Wire;
import jarena.host.loading.RobotPackage;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The data folders of a battle. All copies of a class share one, as in classic. Another package's
 * class of the same name shares it only if it is kept. A folder reaches the disk only when a robot
 * asks for it, which few do.
 */
public final class DataStore {
  private static final class Folder {
    final Map<String, byte[]> startFiles = new TreeMap<>();
    final String className;

    /** The package that it belongs to, or null if it is kept between battles. */
    final RobotPackage code;

    final Path root;
    Path path;

    Folder(String className, RobotPackage code, Path root) {
      this.className = className;
      this.code = code;
      this.root = root;
    }
  }

  private final Path scratch;
  private final MachineFaults faults;
  private final List<Folder> folders = new ArrayList<>();
  private boolean used;

  public DataStore(Path scratch, MachineFaults faults) {
    this.scratch = scratch;
    this.faults = faults;
  }

  private Folder folder(RobotSetup setup) {
    int namesakes = 0;
    for (Folder folder : folders) {
      if (folder.className.equals(setup.className())) {
        if (folder.code == null || folder.code == setup.code()) {
          return folder;
        }
        namesakes++;
      }
    }
    // No package's name starts with a dot.
    Path root = namesakes == 0 ? scratch : scratch.resolve("." + namesakes);
    folders.add(new Folder(setup.className(), setup.code(), root));
    return folders.getLast();
  }

  /** Starts a folder with files from earlier battles, and hands it back at the end. */
  public void keep(String className, Map<String, byte[]> files) {
    folders.add(new Folder(className, null, scratch));
    folders.getLast().startFiles.putAll(files);
  }

  /** Adds a robot's packaged files. As in classic, those of a jar replace stored ones. */
  public void enter(RobotSetup setup) {
    Map<String, byte[]> files = folder(setup).startFiles;
    Map<String, byte[]> packaged = setup.code().filesUnder(setup.dataPath());
    if (!setup.fromJar()) {
      packaged.keySet().removeAll(files.keySet());
    }
    files.putAll(packaged);
  }

  /** Returns what counts against the quota at the start: the files directly in the folder. */
  long startSize(RobotSetup setup) {
    long size = 0;
    for (Map.Entry<String, byte[]> file : folder(setup).startFiles.entrySet()) {
      size += file.getKey().contains("/") ? 0 : file.getValue().length;
    }
    return size;
  }

  Path open(RobotSetup setup) {
    Folder folder = folder(setup);
    if (folder.path == null) {
      used = true;
      folder.path = folder.root.resolve(setup.dataPath());
      try {
        Files.createDirectories(folder.path);
        for (Map.Entry<String, byte[]> file : folder.startFiles.entrySet()) {
          Path path = folder.path.resolve(file.getKey());
          Files.createDirectories(path.getParent());
          faults.write(path.toFile(), file.getValue());
        }
      } catch (IOException e) {
        faults.requireDisk();
        throw new UncheckedIOException(e);
      }
    }
    return folder.path;
  }

  /** Writes out the kept folders that were used, and empties the scratch folder. */
  public void close(Wire.Writer out) throws IOException {
    Map<String, Path> changed = new TreeMap<>();
    for (Folder folder : folders) {
      if (folder.code == null && folder.path != null) {
        changed.put(folder.className, folder.path);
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
