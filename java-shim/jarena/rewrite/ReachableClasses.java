package jarena.rewrite;

import jarena.policy.Library;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Guesses which of a package's classes a robot will load. A wrong guess costs only time. */
public final class ReachableClasses {
  private static final int MAX_BYTES = 2 << 20;

  private ReachableClasses() {}

  /** Returns the classes that the roots mention, directly or not. All names are internal ones. */
  public static Set<String> from(Collection<String> roots, Map<String, byte[]> files) {
    Set<String> reached = new LinkedHashSet<>();
    Deque<String> mentioned = new ArrayDeque<>(roots);
    long size = 0;
    while (!mentioned.isEmpty()) {
      String type = mentioned.remove();
      byte[] bytes = files.get(type + ".class");
      if (bytes == null || reached.contains(type) || Library.reserves(type)) {
        continue;
      }
      size += bytes.length;
      if (size > MAX_BYTES) {
        break;
      }
      reached.add(type);
      try {
        for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
          if (entry instanceof Utf8Entry text) {
            addNames(text.stringValue(), mentioned);
          }
        }
      } catch (IllegalArgumentException malformed) {
        // It cannot be loaded, and so loads nothing else.
      }
    }
    return reached;
  }

  /** The text may be a class's name in either form, or a descriptor. */
  private static void addNames(String text, Collection<String> names) {
    names.add(text.replace('.', '/'));
    int start = text.indexOf('L');
    int end = text.indexOf(';', start);
    while (start >= 0 && end >= 0) {
      names.add(text.substring(start + 1, end));
      start = text.indexOf('L', end);
      end = text.indexOf(';', start);
    }
  }
}
