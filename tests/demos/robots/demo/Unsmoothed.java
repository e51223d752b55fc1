package demo;

/** The control: it circles like the four that smooth walls, but keeps the course it wanted. */
public class Unsmoothed extends Circler {
  @Override
  double smooth(Place here, double course, int direction) {
    return course;
  }
}
