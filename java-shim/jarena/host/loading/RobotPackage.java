package jarena.host.loading;

import jarena.host.Inspection;
import jarena.reuse.ReusableCode;
import jarena.rewrite.ReachableClasses;
import jarena.rewrite.Rewriter;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The files of a jar or class folder, and those of its classes that have been rewritten. */
public final class RobotPackage {
  // Paths among the classes that are rewritten ahead.
  private static final String RUNNABLE = "runnable/";

  /** It holds the reason, which {@code src/worker/rewriting.rs} reads. */
  private static final String NOT_REUSABLE = "not reusable";

  /**
   * The most bytes that are rewritten ahead of a battle. Stack maps can inflate a class, and no
   * robot could be blamed for the heap that it takes.
   */
  private static final long MAX_AHEAD_BYTES = 4 << 20;

  private final TreeMap<String, byte[]> files;
  private final Map<String, byte[]> rewritten = new HashMap<>();
  private final Map<String, ReusableCode> reusable = new HashMap<>();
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

  public long size() {
    return size;
  }

  public byte[] file(String path) {
    return files.get(path);
  }

  /** Returns the files in a folder, whose path ends in a slash, by their paths within it. */
  public Map<String, byte[]> filesUnder(String folder) {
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
      Map<String, byte[]> used = library == null ? Map.of() : library.files;
      rewriter = new Rewriter(used, files, Inspection.DEBUGS, Inspection.PROFILES);
    }
    return rewriter;
  }

  /**
   * Returns a robot's classes in the form that later battles can reuse, or null if they have none.
   */
  ReusableCode reusable(String robotClass, boolean getsMessages) {
    String key = analysisFolder(robotClass, getsMessages);
    if (!reusable.containsKey(key)) {
      ReusableCode code = ReusableCode.of(files, robotClass, getsMessages);
      reusable.put(key, code.obstacle() == null ? code : null);
    }
    return reusable.get(key);
  }

  private static String analysisFolder(String robotClass, boolean getsMessages) {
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

  /** Returns a runnable class in the form that later battles can reuse. */
  byte[] reusableClass(String className, byte[] runnable, ReusableCode code) {
    byte[] known = code.adapted(className, runnable);
    return known != null
        ? known
        : code.adapt(className, runnable, rewriter(null).format(), rewriter(null)::change);
  }

  /** Rewrites what a robot without a library is likely to load, for {@link #adopt}. */
  public Map<String, byte[]> rewriteAhead(
      String robotClass, boolean getsMessages, boolean mayReuse) {
    ReusableCode analysed = mayReuse ? ReusableCode.of(files, robotClass, getsMessages) : null;
    ReusableCode code = mayReuse && analysed.obstacle() == null ? analysed : null;
    Set<String> roots = code == null ? Set.of(robotClass.replace('.', '/')) : code.forms().keySet();
    Map<String, byte[]> ready = new TreeMap<>();
    long bytes = 0;
    for (String type : ReachableClasses.from(roots, files)) {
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
            reusableClass(name, runnable, code);
          }
        }
      } catch (RuntimeException | LinkageError | StackOverflowError unfit) {
        // It is left out, to fail in the same way if a robot ever loads it.
      }
    }
    if (code != null) {
      String folder = analysisFolder(robotClass, getsMessages);
      for (Map.Entry<String, byte[]> form : code.forms().entrySet()) {
        ready.put(folder + form.getKey(), form.getValue());
      }
    } else if (mayReuse) {
      ready.put(NOT_REUSABLE, analysed.obstacle().getBytes(StandardCharsets.UTF_8));
    }
    return ready;
  }

  /** Takes what {@link #rewriteAhead} gave for this robot, in any JVM. */
  public void adopt(String robotClass, boolean getsMessages, RobotPackage ready) {
    rewritten.putAll(ready.filesUnder(RUNNABLE));
    String folder = analysisFolder(robotClass, getsMessages);
    if (reusable.containsKey(folder)) {
      return;
    }
    Map<String, byte[]> forms = ready.filesUnder(folder);
    if (!forms.isEmpty()) {
      reusable.put(folder, new ReusableCode(files, robotClass, getsMessages, forms));
    } else if (ready.file(NOT_REUSABLE) != null) {
      reusable.put(folder, null);
    }
  }
}
