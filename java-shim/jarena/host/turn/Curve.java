package jarena.host.turn;

import robocode.Rules;

/** How fast, and for how many turns, a junior robot drives to turn and move at once. */
record Curve(double speed, long turns) {
  static Curve of(double distance, double radians) {
    double length = Math.abs(distance);
    double degreesPerPixel = Math.abs(Math.toDegrees(radians)) / length;
    double speed = Math.min(Rules.MAX_VELOCITY, 10 / (degreesPerPixel + 0.75));
    double gathering = 0;
    double braking = 0;
    int turns = 0;
    for (int step = 1; step < speed; step++) {
      // Braking is twice as quick, so only every other step costs a turn of it.
      boolean brakes = step > 2 && step % 2 == 1;
      gathering += step;
      braking += brakes ? step - 2 : 0;
      if (gathering + braking >= length) {
        return new Curve(speed, turns + 1);
      }
      turns += brakes ? 2 : 1;
    }
    return new Curve(speed, 1L + (turns + (int) ((length - gathering - braking) / speed + 1)));
  }
}
