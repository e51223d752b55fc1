package probe;

import robocode.Robot;

/** Does nothing. */
public class Duck extends Robot {}
