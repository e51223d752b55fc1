package jarena.runtime;

/** Takes the memory address out of the names of classes that the JVM makes, such as lambdas. */
public final class ClassNames {
  private static final String BEFORE_ADDRESS = "/0x";
  private static final String ZEROS = "0000000000000000";

  private ClassNames() {}

  /** Returns the text with zeros for each such address. The JVM calls this while it links. */
  public static String withoutAddresses(String text) {
    int at = text.indexOf(BEFORE_ADDRESS);
    if (at < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder();
    int copied = 0;
    for (; at >= 0; at = text.indexOf(BEFORE_ADDRESS, copied)) {
      int start = at + BEFORE_ADDRESS.length();
      int end = start;
      while (end < text.length() && Character.digit(text.charAt(end), 16) >= 0) {
        end++;
      }
      plain.append(text, copied, start);
      // An address has more digits than any `int`.
      plain.append(end - start > 8 ? ZEROS : text.substring(start, end));
      copied = end;
    }
    return plain.append(text, copied, text.length()).toString();
  }
}
