package robocode.robotinterfaces;

import java.awt.Graphics2D;

/** The handler of a robot that draws. */
public interface IPaintEvents {
  /** Called when the robot may draw on the field. */
  void onPaint(Graphics2D g);
}
