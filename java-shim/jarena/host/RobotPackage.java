package jarena.host;

import jarena.reuse.LastingCode;
import jarena.rewrite.Rewriter;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The files of a jar or class folder, and those of its classes that have been rewritten. */
final class RobotPackage {
  private final TreeMap<String, byte[]> files;
  private final Map<String, byte[]> rewritten = new HashMap<>();
  private final Map<String, LastingCode> lasting = new HashMap<>();
  private final long size;
  private Rewriter rewriter;

  RobotPackage(TreeMap<String, byte[]> files) {
    this.files = files;
    long total = 0;
    for (byte[] content : files.values()) {
      total += content.length;
    }
    size = total;
  }

  long size() {
    return size;
  }

  byte[] file(String path) {
    return files.get(path);
  }

  /** Returns the files in a folder, whose path ends in a slash, by their paths within it. */
  Map<String, byte[]> filesUnder(String folder) {
    Map<String, byte[]> found = new TreeMap<>();
    for (String path : files.subMap(folder, folder + Character.MAX_VALUE).keySet()) {
      found.put(path.substring(folder.length()), files.get(path));
    }
    return found;
  }

  private Rewriter rewriter(RobotPackage library) {
    if (rewriter == null) {
      rewriter = new Rewriter(library == null ? Map.of() : library.files, files);
    }
    return rewriter;
  }

  /** Returns a robot's classes in the form that outlasts a battle, or null if there is none. */
  LastingCode lasting(Entry robot) {
    boolean getsMessages = robot.inTeam() && robot.teamRobot();
    String key = robot.className() + (getsMessages ? " in a team" : "");
    if (!lasting.containsKey(key)) {
      lasting.put(
          key, LastingCode.of(files, robot.className(), getsMessages, rewriter(null).format()));
    }
    return lasting.get(key);
  }

  /** Returns the class as robots run it, or null if the package does not have it. */
  byte[] runnableClass(String className, RobotPackage library) {
    byte[] result = rewritten.get(className);
    byte[] original = files.get(className.replace('.', '/') + ".class");
    if (result == null && original != null) {
      result = rewriter(library).rewrite(original);
      rewritten.put(className, result);
    }
    return result;
  }
}
