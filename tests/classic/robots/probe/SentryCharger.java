package probe;

import robocode.BorderSentry;

/** A sentry that drives straight on. */
public class SentryCharger extends Charger implements BorderSentry {}
