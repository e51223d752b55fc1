package jarena.paint;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Polygon;
import java.awt.Shape;
import java.awt.font.GlyphVector;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.text.AttributedCharacterIterator;
import java.util.Objects;

/** The drawing calls of a Graphics2D, all without effect. */
abstract class BlankCanvas extends Graphics2D {
  @Override
  public void dispose() {}

  @Override
  public void setPaintMode() {}

  @Override
  public void setXORMode(Color color) {}

  @Override
  public void copyArea(int x, int y, int width, int height, int dx, int dy) {}

  @Override
  public void drawLine(int x1, int y1, int x2, int y2) {}

  @Override
  public void clearRect(int x, int y, int width, int height) {}

  @Override
  public void drawPolyline(int[] xs, int[] ys, int count) {}

  @Override
  public void draw(Shape shape) {}

  @Override
  public void drawRect(int x, int y, int width, int height) {}

  @Override
  public void draw3DRect(int x, int y, int width, int height, boolean raised) {}

  @Override
  public void drawRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {}

  @Override
  public void drawOval(int x, int y, int width, int height) {}

  @Override
  public void drawArc(int x, int y, int width, int height, int start, int extent) {}

  @Override
  public void drawPolygon(int[] xs, int[] ys, int count) {}

  @Override
  public void drawPolygon(Polygon polygon) {}

  @Override
  public void fill(Shape shape) {}

  @Override
  public void fillRect(int x, int y, int width, int height) {}

  @Override
  public void fill3DRect(int x, int y, int width, int height, boolean raised) {}

  @Override
  public void fillRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {}

  @Override
  public void fillOval(int x, int y, int width, int height) {}

  @Override
  public void fillArc(int x, int y, int width, int height, int start, int extent) {}

  @Override
  public void fillPolygon(int[] xs, int[] ys, int count) {}

  @Override
  public void fillPolygon(Polygon polygon) {}

  @Override
  public void drawString(AttributedCharacterIterator text, int x, int y) {}

  @Override
  public void drawString(AttributedCharacterIterator text, float x, float y) {}

  @Override
  public void drawChars(char[] text, int offset, int length, int x, int y) {}

  @Override
  public void drawBytes(byte[] text, int offset, int length, int x, int y) {}

  @Override
  public void drawGlyphVector(GlyphVector glyphs, float x, float y) {}

  @Override
  public void drawImage(BufferedImage image, BufferedImageOp filter, int x, int y) {}

  @Override
  public void drawRenderedImage(RenderedImage image, AffineTransform transform) {}

  @Override
  public void drawRenderableImage(RenderableImage image, AffineTransform transform) {}

  @Override
  public void drawString(String text, int x, int y) {
    Objects.requireNonNull(text, "text is null");
  }

  @Override
  public void drawString(String text, float x, float y) {
    Objects.requireNonNull(text, "text is null");
  }

  @Override
  public boolean drawImage(Image image, AffineTransform transform, ImageObserver observer) {
    return false;
  }

  @Override
  public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
    return false;
  }

  @Override
  public boolean drawImage(Image image, int x, int y, Color background, ImageObserver observer) {
    return false;
  }

  @Override
  public boolean drawImage(
      Image image, int x, int y, int width, int height, ImageObserver observer) {
    return false;
  }

  @Override
  public boolean drawImage(
      Image image, int x, int y, int width, int height, Color background, ImageObserver observer) {
    return false;
  }

  @Override
  public boolean drawImage(
      Image image,
      int dx1,
      int dy1,
      int dx2,
      int dy2,
      int sx1,
      int sy1,
      int sx2,
      int sy2,
      ImageObserver observer) {
    return false;
  }

  @Override
  public boolean drawImage(
      Image image,
      int dx1,
      int dy1,
      int dx2,
      int dy2,
      int sx1,
      int sy1,
      int sx2,
      int sy2,
      Color background,
      ImageObserver observer) {
    return false;
  }
}
