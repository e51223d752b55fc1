/**
 * Lets a robot's classes, and the machine code compiled for them, serve one battle after another.
 *
 * <p>The JVM initialises a class only once. So each static initialiser becomes an ordinary method,
 * which runs from a check at the very places where the JVM would have run it, and each class gets a
 * method that wipes its static fields. {@code ReuseAnalysis} decides whether that is exact for a
 * robot; any other robot gets a new class loader in every battle.
 */
package jarena.reuse;
