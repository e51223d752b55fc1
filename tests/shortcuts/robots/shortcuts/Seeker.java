package shortcuts;

import robocode.Robot;

/** Crashes unless every search of a long text agrees with a comparison at each place. */
public class Seeker extends Robot {
  private static String draw(int length, String alphabet) {
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(alphabet.charAt((int) (Math.random() * alphabet.length())));
    }
    return text.toString();
  }

  private static void check(String text, String pattern, int from) {
    int first = -1;
    int last = -1;
    for (int at = 0; at < text.length(); at++) {
      if (text.startsWith(pattern, at)) {
        first = first < 0 && at >= from ? at : first;
        last = at <= from ? at : last;
      }
    }
    StringBuffer buffer = new StringBuffer(text + pattern);
    buffer.setLength(text.length());
    if (text.indexOf(pattern, from) != first
        || buffer.indexOf(pattern, from) != first
        || text.lastIndexOf(pattern, from) != last
        || new StringBuilder(text).lastIndexOf(pattern, from) != last) {
      throw new IllegalStateException(pattern + " from " + from + " in " + text);
    }
  }

  @Override
  public void run() {
    String[] alphabets = {"ab", "a\u00ff", "ab\uffff", "aaaaaab"};
    int[] starts = {Integer.MIN_VALUE, -1, 0, 100, 400, 699, 700, Integer.MAX_VALUE};
    for (int i = 0; i < 4096; i++) {
      check(
          draw(700, alphabets[i % 4]), draw(1 + i / 512, alphabets[i / 4 % 4]), starts[i / 16 % 8]);
    }
    // As a gun does, it tries ever shorter beginnings of a pattern. Some reach the text's end.
    for (int i = 0; i < 256; i++) {
      String text = draw(700, alphabets[i % 4]);
      String pattern = text.substring(700 - i % 23) + draw(20, alphabets[i / 4 % 4]);
      for (int length = pattern.length(); length > 0; length--) {
        check(text, pattern.substring(0, length), i % 5 == 0 ? 20 * length : starts[i / 16 % 8]);
      }
    }
  }
}
