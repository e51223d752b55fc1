package rogue;

import java.time.format.DecimalStyle;
import java.util.Locale;

/** Fills the heap with large locales, which one of the JDK's caches keeps. */
public class LocaleHog extends robocode.AdvancedRobot {
  @Override
  public void run() {
    Locale.Builder builder =
        new Locale.Builder().setExtension('x', "abcdefgh-".repeat(20_000) + "a");
    for (int number = 10_000; ; number++) {
      DecimalStyle.of(builder.setVariant("v" + number).build());
      if (number % 10 == 0) {
        execute();
      }
    }
  }
}
