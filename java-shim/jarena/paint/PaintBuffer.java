package jarena.paint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.geom.PathIterator;

/**
 * What a robot has painted in one turn, as the operations of {@code docs/contributors/formats.md}.
 */
public final class PaintBuffer {
  /** The most bytes that a turn's operations may take. */
  private static final int LIMIT = 64 << 10;

  private static final int WHITE = 0xFFFFFFFF;
  private static final String THIN = "1";
  private static final int SMALL = 10;
  private static final double FAR = 1e7;

  // By the kinds of segment that PathIterator numbers.
  private static final String LETTERS = "MLQCZ";
  private static final int[] COORDINATES = {2, 2, 4, 6, 0};

  private final StringBuilder operations = new StringBuilder();
  private boolean full;
  private int color = WHITE;
  private String stroke = THIN;
  private int font = SMALL;

  /** Makes an empty buffer. */
  public PaintBuffer() {}

  /** Tells whether some of this turn's painting has been dropped. */
  public boolean isFull() {
    return full;
  }

  /** Returns the turn's operations as a JSON array, or null for none, and starts afresh. */
  public String finishTurn() {
    final String json = operations.isEmpty() ? null : operations.append(']').toString();
    operations.setLength(0);
    full = false;
    color = WHITE;
    stroke = THIN;
    font = SMALL;
    return json;
  }

  /** Returns a text, or null, as JSON in ASCII. */
  public static String quote(String text) {
    if (text == null) {
      return "null";
    }
    StringBuilder json = new StringBuilder("\"");
    // The way through UTF-8 replaces half surrogates, which the engine's JSON refuses.
    for (char c : new String(text.getBytes(UTF_8), UTF_8).toCharArray()) {
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }

  /** Returns a number with at most one decimal. */
  static String number(double value) {
    long tenths = Math.round(Math.clamp(value, -FAR, FAR) * 10);
    return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
  }

  /** Returns SVG path data, which is cut short only if it is too long to be kept. */
  static String path(PathIterator segments) {
    StringBuilder path = new StringBuilder();
    double[] coordinates = new double[6];
    for (; !segments.isDone() && path.length() <= LIMIT; segments.next()) {
      int kind = segments.currentSegment(coordinates);
      path.append(LETTERS.charAt(kind));
      for (int i = 0; i < COORDINATES[kind]; i++) {
        if (Double.isNaN(coordinates[i])) {
          return "";
        }
        path.append(i == 0 ? "" : " ").append(number(coordinates[i]));
      }
    }
    return path.toString();
  }

  /** Returns the path of an upright ellipse, in a third of the bytes that four curves take. */
  static String ellipse(double x, double y, double width, double height) {
    String half = "a" + number(width / 2) + " " + number(height / 2) + " 0 0 0 ";
    String start = "M" + number(x) + " " + number(y + height / 2);
    return start + half + number(width) + " 0" + half + number(-width) + " 0Z";
  }

  void draw(int argb, String line, String path) {
    if (!line.equals(stroke)) {
      stroke = line;
      add("\"stroke\"," + line);
    }
    addInColor(argb, "\"draw\",\"" + path + "\"");
  }

  void fill(int argb, String path, boolean evenOdd) {
    addInColor(argb, "\"fill\",\"" + path + (evenOdd ? "\",\"evenodd\"" : "\""));
  }

  void write(int argb, int size, String text, double x, double y) {
    if (size != font) {
      font = size;
      add("\"font\"," + size);
    }
    String kept = text.substring(0, Math.min(text.length(), LIMIT));
    addInColor(argb, "\"text\"," + quote(kept) + "," + number(x) + "," + number(y));
  }

  private void addInColor(int argb, String operation) {
    if (argb != color) {
      color = argb;
      add("\"color\"," + Integer.toUnsignedLong(argb));
    }
    add(operation);
  }

  private void add(String operation) {
    full |= operations.length() + operation.length() + ",[]]".length() > LIMIT;
    if (!full) {
      operations.append((operations.isEmpty() ? "[[" : ",[") + operation + "]");
    }
  }
}
