package art;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import robocode.AdvancedRobot;

/** Prints, paints and sets a property on known turns, and paints too much on one. */
public class Painter extends AdvancedRobot {
  @Override
  public void run() {
    out.println("</script><!--DATA--> é");
    while (true) {
      if (getTime() == 4) {
        out.println("four");
        getGraphics().drawLine(1, 2, 3, 4);
      }
      setDebugProperty("phase", getTime() < 3 ? "\"early\"" : null);
      execute();
    }
  }

  @Override
  public void onPaint(Graphics2D g) {
    if (getTime() == 2) {
      g.setColor(Color.RED);
      g.fillOval(10, 20, 30, 40);
      g.translate(100, 0.5);
      g.setStroke(new BasicStroke(2));
      g.drawLine(0, 0, 5, 5);
      g.drawString("é\"", 1, 2);
    }
    for (int i = 0; getTime() == 6 && i < 5_000; i++) {
      g.drawLine(i, 0, i, 100);
    }
  }
}
