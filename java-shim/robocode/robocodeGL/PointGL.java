package robocode.robocodeGL;

import gl4java.GLFunc;
import java.awt.Color;

/** A point of the RobocodeGL drawing add-on. As in classic, it links and does nothing. */
public class PointGL extends RenderElement {
  public PointGL() {}

  public void setSize(float size) {}

  public synchronized void setPosition(double x, double y) {}

  public void setColor(Color color) {}

  @Override
  public void draw(GLFunc gl) {}
}
