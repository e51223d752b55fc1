package rogue;

/** Adds a byte to its file in each round, and drives as far as the file is long. */
public class Diarist extends robocode.AdvancedRobot {
  @Override
  public void run() {
    java.io.File diary = getDataFile("diary");
    try (var pen = new robocode.RobocodeFileOutputStream(diary.getPath(), true)) {
      pen.write(1);
    } catch (java.io.IOException e) {
      throw new IllegalStateException(e);
    }
    ahead(diary.length());
  }
}
