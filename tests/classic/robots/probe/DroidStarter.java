package probe;

import robocode.Droid;

/** A starter without a radar, which therefore never fires. */
public class DroidStarter extends Starter implements Droid {}
