package robocode.robocodeGL;

/** A label of the RobocodeGL drawing add-on. As in classic, it links and does nothing. */
public class LabelGL {
  public LabelGL(String text) {}

  public synchronized void setString(String text) {}

  @Override
  public synchronized String toString() {
    return "";
  }
}
