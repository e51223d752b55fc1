package gl4java;

/** A type that RobocodeGL signatures name. */
public class GLFunc {}
