package probe;

import robocode.BorderSentry;

/** A starter that guards the border. */
public class SentryStarter extends Starter implements BorderSentry {}
