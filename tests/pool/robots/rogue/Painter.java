package rogue;

import java.awt.image.BufferedImage;

/** Draws into an image, which loads the JDK's native graphics. */
public class Painter extends robocode.AdvancedRobot {
  @Override
  public void run() {
    new BufferedImage(9, 9, BufferedImage.TYPE_INT_RGB).createGraphics().drawLine(0, 0, 8, 8);
  }
}
