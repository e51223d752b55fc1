package jarena.paint;

import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.font.LineMetrics;
import java.awt.geom.Rectangle2D;
import java.text.CharacterIterator;

/**
 * Text sizes worked out from the font's size alone, so that they need no font library and are the
 * same on every machine.
 */
final class EstimatedMetrics extends FontMetrics {
  private static final long serialVersionUID = 1L;

  EstimatedMetrics(Font font) {
    super(font);
  }

  @Override
  public int getAscent() {
    return font.getSize();
  }

  @Override
  public int getDescent() {
    return (font.getSize() + 3) / 4;
  }

  @Override
  public int getMaxAdvance() {
    return (3 * font.getSize() + 4) / 5;
  }

  @Override
  public int charWidth(char character) {
    return getMaxAdvance();
  }

  @Override
  public int charWidth(int codePoint) {
    return getMaxAdvance();
  }

  @Override
  public int stringWidth(String text) {
    return text.length() * getMaxAdvance();
  }

  @Override
  public int charsWidth(char[] text, int offset, int length) {
    return length * getMaxAdvance();
  }

  @Override
  public boolean hasUniformLineMetrics() {
    return true;
  }

  @Override
  public Rectangle2D getMaxCharBounds(Graphics context) {
    return bounds(1);
  }

  @Override
  public Rectangle2D getStringBounds(String text, Graphics context) {
    return bounds(text.length());
  }

  @Override
  public LineMetrics getLineMetrics(String text, Graphics context) {
    return new EstimatedLine(text.length(), getAscent(), getDescent());
  }

  @Override
  public Rectangle2D getStringBounds(String text, int begin, int limit, Graphics context) {
    return bounds(limit - begin);
  }

  @Override
  public LineMetrics getLineMetrics(String text, int begin, int limit, Graphics context) {
    return new EstimatedLine(limit - begin, getAscent(), getDescent());
  }

  @Override
  public Rectangle2D getStringBounds(char[] text, int begin, int limit, Graphics context) {
    return bounds(limit - begin);
  }

  @Override
  public LineMetrics getLineMetrics(char[] text, int begin, int limit, Graphics context) {
    return new EstimatedLine(limit - begin, getAscent(), getDescent());
  }

  @Override
  public Rectangle2D getStringBounds(
      CharacterIterator text, int begin, int limit, Graphics context) {
    return bounds(limit - begin);
  }

  @Override
  public LineMetrics getLineMetrics(
      CharacterIterator text, int begin, int limit, Graphics context) {
    return new EstimatedLine(limit - begin, getAscent(), getDescent());
  }

  private Rectangle2D bounds(int length) {
    return new Rectangle2D.Float(0, -getAscent(), length * getMaxAdvance(), getHeight());
  }
}
