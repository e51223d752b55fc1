package demo;

/** Wall smoothing by trial: turn the stick in small steps until its tip is inside the field. */
public class Stepper extends Circler {
  private static final int STEPS_IN_A_CIRCLE = 120;
  private static final double STEP = 2 * Math.PI / STEPS_IN_A_CIRCLE;

  @Override
  double smooth(Place here, double course, int direction) {
    // After a full circle there is nothing new to try. Without this limit, a stick that is too
    // long for the field would turn forever.
    for (int step = 0; step < STEPS_IN_A_CIRCLE && !here.moved(course, STICK).isInside(); step++) {
      course += direction * STEP;
    }
    return course;
  }
}
