package entry;

/** Is not public. */
class Shy extends robocode.Robot {}
