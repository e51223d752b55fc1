package jarena.paint;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics;
import java.awt.Paint;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.PathIterator;
import java.util.Objects;

/** A robot's drawing surface when its painting is recorded. It ignores images and clipping. */
public final class RecordingGraphics extends ShapeGraphics {
  private final PaintBuffer buffer;

  /** The colour or paint that was set last. */
  private Color ink = Color.WHITE;

  /** Makes a surface that draws into the buffer. */
  public RecordingGraphics(PaintBuffer buffer) {
    this.buffer = buffer;
  }

  @Override
  public Graphics create() {
    RecordingGraphics copy = new RecordingGraphics(buffer);
    copy.ink = ink;
    return copySettingsTo(copy);
  }

  @Override
  public void setColor(Color color) {
    super.setColor(color);
    ink = color == null ? ink : color;
  }

  @Override
  public void setPaint(Paint paint) {
    super.setPaint(paint);
    if (paint instanceof Color color) {
      ink = color;
    } else if (paint instanceof GradientPaint gradient) {
      ink = gradient.getColor1();
    }
  }

  @Override
  public void draw(Shape shape) {
    String path = pathOf(shape);
    if (!path.isEmpty()) {
      buffer.draw(argb(), line(), path);
    }
  }

  @Override
  public void fill(Shape shape) {
    String path = pathOf(shape);
    if (!path.isEmpty()) {
      int rule = shape.getPathIterator(null).getWindingRule();
      buffer.fill(argb(), path, rule == PathIterator.WIND_EVEN_ODD);
    }
  }

  @Override
  public void drawString(String text, float x, float y) {
    Objects.requireNonNull(text, "text is null");
    if (!buffer.isFull()) {
      double[] at = {x, y};
      getTransform().transform(at, 0, at, 0, 1);
      double size = getFont() == null ? 11 : getFont().getSize2D();
      buffer.write(argb(), (int) Math.round(size * scale()), text, at[0], at[1]);
    }
  }

  /** Returns an empty path if there is nothing to keep. */
  private String pathOf(Shape shape) {
    if (shape == null || buffer.isFull()) {
      return "";
    }
    AffineTransform transform = getTransform();
    if (shape instanceof Ellipse2D oval
        && transform.isIdentity()
        && !oval.isEmpty()
        && Double.isFinite(oval.getCenterX() + oval.getCenterY())) {
      return PaintBuffer.ellipse(oval.getX(), oval.getY(), oval.getWidth(), oval.getHeight());
    }
    return PaintBuffer.path(shape.getPathIterator(transform));
  }

  private double scale() {
    return Math.sqrt(Math.abs(getTransform().getDeterminant()));
  }

  private int argb() {
    int argb = ink.getRGB();
    if (getComposite() instanceof AlphaComposite blend) {
      return Math.round((argb >>> 24) * blend.getAlpha()) << 24 | argb & 0xFFFFFF;
    }
    return argb;
  }

  /** Returns the arguments of a stroke operation. */
  private String line() {
    if (!(getStroke() instanceof BasicStroke stroke)) {
      return "1";
    }
    // Java draws a width of 0 as the thinnest line that shows.
    double width = Math.max(stroke.getLineWidth() * scale(), 0.5);
    StringBuilder line = new StringBuilder(PaintBuffer.number(width));
    float[] dashes = stroke.getDashArray();
    if (dashes != null) {
      for (int i = 0; i < dashes.length; i++) {
        line.append(i == 0 ? ",[" : ",").append(PaintBuffer.number(dashes[i] * scale()));
      }
      line.append(']');
    }
    return line.toString();
  }
}
