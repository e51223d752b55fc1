package jarena.paint;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Composite;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.GraphicsConfiguration;
import java.awt.HeadlessException;
import java.awt.Paint;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.util.Map;

/**
 * A robot's drawing surface when nobody is watching: it draws nothing, and gives back the settings
 * that it was given.
 */
public class NullGraphics extends BlankCanvas {
  private final RenderingHints hints = new RenderingHints(null);

  private AffineTransform transform = new AffineTransform();

  private Color color = Color.BLACK;

  private Color background = new Color(0xEEEEEE);

  private Paint paint = Color.BLACK;

  private Stroke stroke = new BasicStroke();

  private Composite composite = AlphaComposite.SrcOver;

  private Font font = new Font(Font.DIALOG, Font.PLAIN, 11);

  private Shape clip;

  /** Makes a surface with classic's first settings. */
  public NullGraphics() {
    hints.put(RenderingHints.KEY_RENDERING, RenderingHints.VALUE_RENDER_DEFAULT);
    hints.put(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_OFF);
    hints.put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_OFF);
    hints.put(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_DEFAULT);
    hints.put(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_DEFAULT);
  }

  @Override
  public Graphics create() {
    return copySettingsTo(new NullGraphics());
  }

  final Graphics copySettingsTo(NullGraphics copy) {
    copy.setRenderingHints(hints);
    copy.transform = getTransform();
    copy.color = color;
    copy.background = background;
    copy.paint = paint;
    copy.stroke = stroke;
    copy.composite = composite;
    copy.font = font;
    copy.clip = clip;
    return copy;
  }

  @Override
  public Color getColor() {
    return color;
  }

  @Override
  public void setColor(Color color) {
    this.color = color;
  }

  @Override
  public Color getBackground() {
    return background;
  }

  @Override
  public void setBackground(Color background) {
    this.background = background;
  }

  @Override
  public Paint getPaint() {
    return paint;
  }

  @Override
  public void setPaint(Paint paint) {
    this.paint = paint;
  }

  @Override
  public Stroke getStroke() {
    return stroke;
  }

  @Override
  public void setStroke(Stroke stroke) {
    this.stroke = stroke;
  }

  @Override
  public Composite getComposite() {
    return composite;
  }

  @Override
  public void setComposite(Composite composite) {
    this.composite = composite;
  }

  @Override
  public Font getFont() {
    return font;
  }

  @Override
  public void setFont(Font font) {
    this.font = font;
  }

  @Override
  public Shape getClip() {
    return clip;
  }

  @Override
  public void setClip(Shape clip) {
    this.clip = clip;
  }

  @Override
  public void setClip(int x, int y, int width, int height) {
    clip = new Rectangle(x, y, width, height);
  }

  @Override
  public Rectangle getClipBounds() {
    return clip == null ? null : clip.getBounds();
  }

  @Override
  public void clipRect(int x, int y, int width, int height) {
    clip = clipped(new Rectangle(x, y, width, height));
  }

  @Override
  public void clip(Shape shape) {
    if (shape == null) {
      clip = null;
    } else {
      clip = clipped(transform.createTransformedShape(shape));
    }
  }

  private Area clipped(Shape shape) {
    Area area = new Area(shape);
    if (clip != null) {
      area.intersect(new Area(clip));
    }
    return area;
  }

  @Override
  public boolean hitClip(int x, int y, int width, int height) {
    return clip != null && clip.intersects(x, y, width, height);
  }

  @Override
  public boolean hit(Rectangle target, Shape shape, boolean onStroke) {
    Shape drawn = onStroke && stroke != null ? stroke.createStrokedShape(shape) : shape;
    return clipped(transform.createTransformedShape(drawn)).intersects(target);
  }

  @Override
  public AffineTransform getTransform() {
    return new AffineTransform(transform);
  }

  @Override
  public void setTransform(AffineTransform transform) {
    this.transform = transform;
  }

  @Override
  public void transform(AffineTransform next) {
    transform.concatenate(next);
  }

  @Override
  public void translate(int x, int y) {
    transform.translate(x, y);
  }

  @Override
  public void translate(double x, double y) {
    transform.translate(x, y);
  }

  @Override
  public void rotate(double angle) {
    transform.rotate(angle);
  }

  @Override
  public void rotate(double angle, double x, double y) {
    transform.rotate(angle, x, y);
  }

  @Override
  public void scale(double x, double y) {
    transform.scale(x, y);
  }

  @Override
  public void shear(double x, double y) {
    transform.shear(x, y);
  }

  @Override
  public Object getRenderingHint(RenderingHints.Key key) {
    return hints.get(key);
  }

  @Override
  public void setRenderingHint(RenderingHints.Key key, Object value) {
    hints.put(key, value);
  }

  @Override
  public RenderingHints getRenderingHints() {
    return hints;
  }

  @Override
  public void setRenderingHints(Map<?, ?> replacements) {
    hints.clear();
    hints.putAll(replacements);
  }

  @Override
  public void addRenderingHints(Map<?, ?> additions) {
    hints.putAll(additions);
  }

  @Override
  public FontMetrics getFontMetrics(Font font) {
    return new EstimatedMetrics(font);
  }

  @Override
  public FontRenderContext getFontRenderContext() {
    Object fractional = hints.get(RenderingHints.KEY_FRACTIONALMETRICS);
    return new FontRenderContext(
        null, false, fractional == RenderingHints.VALUE_FRACTIONALMETRICS_ON);
  }

  @Override
  public GraphicsConfiguration getDeviceConfiguration() {
    throw new HeadlessException("A battle has no screen");
  }
}
