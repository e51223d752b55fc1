package shortcuts;

/** Its field is not final, but nothing changes it. */
enum Pace {
  SLOW(20);

  private double length;

  Pace(double length) {
    this.length = length;
  }

  double length() {
    return length;
  }
}
