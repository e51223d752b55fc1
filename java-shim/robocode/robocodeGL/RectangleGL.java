package robocode.robocodeGL;

import gl4java.GLFunc;
import java.awt.Color;

/** A rectangle of the RobocodeGL drawing add-on. As in classic, it links and does nothing. */
public class RectangleGL extends RenderElement {
  public RectangleGL() {}

  public RectangleGL(double x, double y, double width, double height) {}

  public RectangleGL(
      double x, double y, double width, double height, Color color, double lineWidth) {}

  public void setBounds(double x, double y, double width, double height) {}

  public void setLineWidth(double lineWidth) {}

  public void setFilled(boolean filled) {}

  public void setLocation(double x, double y) {}

  public void setSize(double width, double height) {}

  public void setColor(Color color) {}

  @Override
  public void draw(GLFunc gl) {}
}
