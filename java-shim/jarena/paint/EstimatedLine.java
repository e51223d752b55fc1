package jarena.paint;

import java.awt.Font;
import java.awt.font.LineMetrics;

/** One line of text as {@link EstimatedMetrics} measures it. */
final class EstimatedLine extends LineMetrics {
  private final int length;
  private final float ascent;
  private final float descent;

  EstimatedLine(int length, float ascent, float descent) {
    this.length = length;
    this.ascent = ascent;
    this.descent = descent;
  }

  @Override
  public int getNumChars() {
    return length;
  }

  @Override
  public int getBaselineIndex() {
    return Font.ROMAN_BASELINE;
  }

  @Override
  public float getAscent() {
    return ascent;
  }

  @Override
  public float getDescent() {
    return descent;
  }

  @Override
  public float getLeading() {
    return 0;
  }

  @Override
  public float getHeight() {
    return ascent + descent;
  }

  @Override
  public float getStrikethroughOffset() {
    return -ascent / 3;
  }

  @Override
  public float getStrikethroughThickness() {
    return 1;
  }

  @Override
  public float getUnderlineOffset() {
    return descent / 2;
  }

  @Override
  public float getUnderlineThickness() {
    return 1;
  }

  @Override
  public float[] getBaselineOffsets() {
    float[] offsets = new float[3];
    offsets[Font.CENTER_BASELINE] = (descent - ascent) / 2;
    offsets[Font.HANGING_BASELINE] = -ascent;
    return offsets;
  }
}
