package demo;

import robocode.Robot;

/** The smallest robot there is. It stands still, which makes it good for trying out a gun. */
public class Target extends Robot {}
