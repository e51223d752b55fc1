package jarena.host.console;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Remembers calls of {@code printf} that went well, where the same format and types of argument
 * must go well again and run none of a robot's code.
 */
final class FormatCache {
  /** Specifiers that fail for some types or for all, but never for some values only. */
  private static final Pattern PLAIN = Pattern.compile("%[-+ 0,(]*\\d{0,2}(\\.\\d{1,2})?[bdfns%]");

  /** The largest double with separators, brackets and 99 decimals is shorter than this. */
  private static final int LONGEST_NUMBER = 520;

  private static final int MAX_FORMATS = 512;
  private static final int MAX_FORMAT_LENGTH = 1_000;
  private static final int MAX_ARGUMENTS = 32;

  private static final Map<String, Proven> PROVEN = new HashMap<>();

  /**
   * The argument types with which a format has worked, and how many specifiers it has. That number
   * is negative if some are not {@link #PLAIN}.
   */
  private record Proven(int specifiers, Class<?>[] types) {}

  private FormatCache() {}

  /** Returns a length that the text cannot exceed, or -1 if it must be formatted now. */
  static long longest(String format, Object[] arguments) {
    Proven proven = PROVEN.get(format);
    if (proven == null
        || proven.specifiers < 0
        || arguments == null
        || arguments.length != proven.types.length) {
      return -1;
    }
    long length = format.length() + (long) proven.specifiers * LONGEST_NUMBER;
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] == null || arguments[i].getClass() != proven.types[i]) {
        return -1;
      }
      length += arguments[i] instanceof String text ? text.length() : 0;
    }
    return length;
  }

  /** Takes note of a call that did not throw. */
  static void remember(String format, Object[] arguments) {
    if (format.length() > MAX_FORMAT_LENGTH
        || arguments == null
        || arguments.length > MAX_ARGUMENTS) {
      return;
    }
    Class<?>[] types = new Class<?>[arguments.length];
    for (int i = 0; i < types.length; i++) {
      if (!isValue(arguments[i])) {
        return;
      }
      types[i] = arguments[i].getClass();
    }
    if (PROVEN.size() >= MAX_FORMATS) {
      PROVEN.clear();
    }
    Proven earlier = PROVEN.get(format);
    PROVEN.put(format, new Proven(earlier == null ? count(format) : earlier.specifiers, types));
  }

  private static boolean isValue(Object argument) {
    return argument instanceof Double
        || argument instanceof Integer
        || argument instanceof Long
        || argument instanceof String
        || argument instanceof Float
        || argument instanceof Boolean;
  }

  private static int count(String format) {
    Matcher plain = PLAIN.matcher(format);
    int count = 0;
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', plain.end())) {
      if (!plain.region(at, format.length()).lookingAt()) {
        return -1;
      }
      count++;
    }
    return count;
  }
}
