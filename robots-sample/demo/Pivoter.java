package demo;

/** Wall smoothing in jumps: turn the stick straight to the angle at which it just fits. */
public class Pivoter extends Circler {
  @Override
  double smooth(Place here, double course, int direction) {
    // In a corner, the turn away from one wall may put the tip through the other. There is no
    // third wall within reach, so two turns are enough.
    for (int turns = 0; turns < 2; turns++) {
      Place tip = here.moved(course, STICK);
      if (tip.isInside()) {
        break;
      }
      // The stick is the hypotenuse of a right triangle, and the gap is the side next to the robot.
      Wall wall = tip.nearestWall();
      course = wall.headOn() + direction * Math.acos(here.gapTo(wall) / STICK);
    }
    return course;
  }
}
