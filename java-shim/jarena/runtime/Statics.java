package jarena.runtime;

/** What the JVM does around a static initialiser, for classes that serve several battles. */
public final class Statics {
  /** How many such initialisers are running. A robot cannot end its turn inside one. */
  public static int running;

  private Statics() {}

  /** Takes the class's state, which is 0 unless an earlier attempt failed. */
  public static void begin(int state, String className) {
    if (state != 0) {
      throw new NoClassDefFoundError("Could not initialize class " + className);
    }
    running++;
  }

  /** Follows an initialiser that returned. */
  public static void end() {
    running--;
  }

  /** Follows an initialiser that threw, and returns what its user must get. */
  public static Throwable fail(Throwable thrown) {
    running--;
    Traces.trim(thrown);
    return thrown instanceof Error ? thrown : new ExceptionInInitializerError(thrown);
  }
}
