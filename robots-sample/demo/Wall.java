package demo;

/** The walls, clockwise from the top. */
enum Wall {
  NORTH,
  EAST,
  SOUTH,
  WEST;

  /** The course that leads straight at this wall. */
  double headOn() {
    return ordinal() * Math.PI / 2;
  }
}
