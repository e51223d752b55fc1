package jarena.runtime;

import java.lang.ref.WeakReference;
import jdk.internal.misc.Unsafe;

/**
 * Searches long texts natively. Pattern-matching guns keep an enemy's moves as characters and spend
 * most of their time here, on text so repetitive that the JDK's search stops at nearly every place.
 */
public final class Search {
  /** For less text than this, the native call costs more than it saves. */
  private static final int LONG_TEXT = 256;

  private static final int DECLINED = -2;
  private static final Unsafe MEMORY = Unsafe.getUnsafe();
  private static final Class<?> BUILDER = StringBuilder.class.getSuperclass();
  private static final long STRING_BYTES = MEMORY.objectFieldOffset(String.class, "value");
  private static final long STRING_IS_WIDE = MEMORY.objectFieldOffset(String.class, "coder");
  private static final long BUILDER_BYTES = MEMORY.objectFieldOffset(BUILDER, "value");
  private static final long BUILDER_IS_WIDE = MEMORY.objectFieldOffset(BUILDER, "coder");

  /** The longest pattern whose miss is remembered. */
  private static final int SHORT_PATTERN = 256;

  /**
   * A search that found nothing. A gun then tries ever shorter beginnings of its pattern, and one
   * more pass over the text tells which of them are missing too.
   */
  private static final class Miss extends WeakReference<String> {
    private final int start;
    private final String pattern;

    /** The length of the shortest beginning that the text lacks, or 0 until it is needed. */
    private int shortest;

    Miss(String text, int start, String pattern) {
      super(text);
      this.start = start;
      this.pattern = pattern;
    }

    boolean rulesOut(String text, int start, String beginning) {
      if (!refersTo(text) || start != this.start || !pattern.startsWith(beginning)) {
        return false;
      }
      if (shortest == 0) {
        shortest = shortestMissing(text);
      }
      return beginning.length() >= shortest;
    }

    private int shortestMissing(String text) {
      int length = 2;
      int at = start;
      while ((at = scan(text, at, text.length(), pattern.substring(0, length), false)) >= 0) {
        while (at + length <= text.length()
            && text.charAt(at + length - 1) == pattern.charAt(length - 1)) {
          length++;
        }
      }
      return length;
    }
  }

  /** Only one robot runs at a time. */
  private static Miss lastMiss = new Miss(null, 0, "");

  private Search() {}

  /** Returns where the pattern starts among the text's characters from `start` up to `end`. */
  private static native int find(
      byte[] text,
      boolean wide,
      int start,
      int end,
      byte[] pattern,
      boolean widePattern,
      boolean last);

  private static int find(CharSequence text, String pattern, int from, boolean last) {
    int length = pattern.length();
    int start = last ? 0 : Math.max(from, 0);
    int end = last ? Math.min(from, text.length() - length) + length : text.length();
    if (length < 2 || (long) end - start < LONG_TEXT) {
      return DECLINED;
    }
    int found =
        !last && length <= SHORT_PATTERN && text instanceof String string
            ? first(string, start, pattern)
            : scan(text, start, end, pattern, last);
    BulkWork.searched(found < 0 ? end - start : last ? end - found : found - start);
    return found;
  }

  private static int first(String text, int start, String pattern) {
    if (lastMiss.rulesOut(text, start, pattern)) {
      return -1;
    }
    int found = scan(text, start, text.length(), pattern, false);
    if (found < 0) {
      lastMiss = new Miss(text, start, pattern);
    }
    return found;
  }

  private static int scan(CharSequence text, int start, int end, String pattern, boolean last) {
    boolean string = text instanceof String;
    return find(
        (byte[]) MEMORY.getReference(text, string ? STRING_BYTES : BUILDER_BYTES),
        MEMORY.getByte(text, string ? STRING_IS_WIDE : BUILDER_IS_WIDE) != 0,
        start,
        end,
        (byte[]) MEMORY.getReference(pattern, STRING_BYTES),
        MEMORY.getByte(pattern, STRING_IS_WIDE) != 0,
        last);
  }

  /** Stands in for the method of {@code String}. */
  public static int indexOf(String text, String pattern) {
    return indexOf(text, pattern, 0);
  }

  /** Stands in for the method of {@code String}. */
  public static int indexOf(String text, String pattern, int from) {
    int found = find(text, pattern, from, false);
    return found == DECLINED ? text.indexOf(pattern, from) : found;
  }

  /** Stands in for the method of {@code String}. */
  public static int lastIndexOf(String text, String pattern) {
    return lastIndexOf(text, pattern, Integer.MAX_VALUE);
  }

  /** Stands in for the method of {@code String}. */
  public static int lastIndexOf(String text, String pattern, int from) {
    int found = find(text, pattern, from, true);
    return found == DECLINED ? text.lastIndexOf(pattern, from) : found;
  }

  /** Stands in for the method of {@code StringBuilder}. */
  public static int indexOf(StringBuilder text, String pattern) {
    return indexOf(text, pattern, 0);
  }

  /** Stands in for the method of {@code StringBuilder}. */
  public static int indexOf(StringBuilder text, String pattern, int from) {
    int found = find(text, pattern, from, false);
    return found == DECLINED ? text.indexOf(pattern, from) : found;
  }

  /** Stands in for the method of {@code StringBuilder}. */
  public static int lastIndexOf(StringBuilder text, String pattern) {
    return lastIndexOf(text, pattern, Integer.MAX_VALUE);
  }

  /** Stands in for the method of {@code StringBuilder}. */
  public static int lastIndexOf(StringBuilder text, String pattern, int from) {
    int found = find(text, pattern, from, true);
    return found == DECLINED ? text.lastIndexOf(pattern, from) : found;
  }

  /** Stands in for the method of {@code StringBuffer}. */
  public static int indexOf(StringBuffer text, String pattern) {
    return indexOf(text, pattern, 0);
  }

  /** Stands in for the method of {@code StringBuffer}. */
  public static int indexOf(StringBuffer text, String pattern, int from) {
    int found = find(text, pattern, from, false);
    return found == DECLINED ? text.indexOf(pattern, from) : found;
  }

  /** Stands in for the method of {@code StringBuffer}. */
  public static int lastIndexOf(StringBuffer text, String pattern) {
    return lastIndexOf(text, pattern, Integer.MAX_VALUE);
  }

  /** Stands in for the method of {@code StringBuffer}. */
  public static int lastIndexOf(StringBuffer text, String pattern, int from) {
    int found = find(text, pattern, from, true);
    return found == DECLINED ? text.lastIndexOf(pattern, from) : found;
  }
}
