package probe;

import robocode.BorderSentry;

/** A sentry that fires straight ahead. */
public class SentryGunner extends Gunner implements BorderSentry {}
