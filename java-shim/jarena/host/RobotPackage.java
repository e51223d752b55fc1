package jarena.host;

import jarena.reuse.LastingCode;
import jarena.rewrite.Reach;
import jarena.rewrite.Rewriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The files of a jar or class folder, and those of its classes that have been rewritten. */
final class RobotPackage {
  // Paths among the classes that are rewritten ahead.
  private static final String RUNNABLE = "runnable/";
  private static final String CANNOT_LAST = "cannot last";

  /** Stack maps can inflate a class, and no robot could be blamed for the heap that it takes. */
  private static final long MAX_AHEAD_BYTES = 4 << 20;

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
    for (String path : files.tailMap(folder).keySet()) {
      if (!path.startsWith(folder)) {
        break;
      }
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
  LastingCode lasting(String robotClass, boolean getsMessages) {
    String key = surveyFolder(robotClass, getsMessages);
    if (!lasting.containsKey(key)) {
      lasting.put(key, LastingCode.of(files, robotClass, getsMessages));
    }
    return lasting.get(key);
  }

  private static String surveyFolder(String robotClass, boolean getsMessages) {
    return (getsMessages ? "in a team/" : "alone/") + robotClass + "/";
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

  /** Returns a runnable class in the form that outlasts a battle. */
  byte[] lastingClass(String className, byte[] runnable, LastingCode code) {
    byte[] known = code.adapted(className, runnable);
    return known != null
        ? known
        : code.adapt(className, runnable, rewriter(null).format(), rewriter(null)::change);
  }

  /** Rewrites what a robot without a library is likely to load, for {@link #adopt}. */
  Map<String, byte[]> rewriteAhead(String robotClass, boolean getsMessages, boolean mayLast) {
    LastingCode code = mayLast ? lasting(robotClass, getsMessages) : null;
    Set<String> roots = code == null ? Set.of(robotClass.replace('.', '/')) : code.forms().keySet();
    Map<String, byte[]> ready = new TreeMap<>();
    long bytes = 0;
    for (String type : Reach.from(roots, files)) {
      String name = type.replace('/', '.');
      try {
        byte[] runnable = runnableClass(name, null);
        if (runnable != null) {
          bytes += runnable.length;
          if (bytes > MAX_AHEAD_BYTES) {
            rewritten.remove(name);
            break;
          }
          ready.put(RUNNABLE + name, runnable);
          if (code != null) {
            lastingClass(name, runnable, code);
          }
        }
      } catch (RuntimeException | LinkageError | StackOverflowError unfit) {
        // It is left out, to fail in the same way if a robot ever loads it.
      }
    }
    if (code != null) {
      String folder = surveyFolder(robotClass, getsMessages);
      for (Map.Entry<String, byte[]> form : code.forms().entrySet()) {
        ready.put(folder + form.getKey(), form.getValue());
      }
    } else if (mayLast) {
      ready.put(CANNOT_LAST, new byte[0]);
    }
    return ready;
  }

  /** Takes what {@link #rewriteAhead} gave for this robot, in any JVM. */
  void adopt(String robotClass, boolean getsMessages, RobotPackage ready) {
    rewritten.putAll(ready.filesUnder(RUNNABLE));
    String folder = surveyFolder(robotClass, getsMessages);
    if (lasting.containsKey(folder)) {
      return;
    }
    Map<String, byte[]> forms = ready.filesUnder(folder);
    if (!forms.isEmpty()) {
      lasting.put(folder, new LastingCode(files, robotClass, getsMessages, forms));
    } else if (ready.file(CANNOT_LAST) != null) {
      lasting.put(folder, null);
    }
  }
}
