package robocode.robocodeGL;

import gl4java.GLFont;
import gl4java.GLFunc;

/** A shape of the RobocodeGL drawing add-on. As in classic, it links and does nothing. */
public abstract class RenderElement {
  public RenderElement() {}

  public static void init(GLFont font) {}

  public synchronized void addLabel(LabelGL label) {}

  public synchronized void removeLabel(LabelGL label) {}

  public synchronized void remove() {}

  public synchronized void drawStrings(GLFunc gl) {}

  public synchronized boolean isRemoved() {
    return false;
  }

  public abstract void draw(GLFunc gl);

  public float getStringX() {
    return 0;
  }

  public float getStringY() {
    return 0;
  }
}
