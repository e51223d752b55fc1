package probe;

import java.awt.Color;
import java.awt.Graphics2D;
import robocode.AdvancedRobot;

/** Stands still, and on each turn paints, sets a debug property and prints markup. */
public class Painter extends AdvancedRobot {
  @Override
  public void run() {
    while (true) {
      setDebugProperty("<b>time</b>", "t" + getTime());
      out.println("</script><img src=x> at " + getTime());
      execute();
    }
  }

  @Override
  public void onPaint(Graphics2D graphics) {
    graphics.setColor(Color.GREEN);
    graphics.fillRect(100, 50, 40, 20);
  }
}
