/**
 * The host: the Java half of the engine, which runs robots' code and answers their calls.
 *
 * <p>Rust enters through {@code JniEntry}. A {@code Battle} holds one {@code RobotContext} for each
 * robot, and that ties together the robot's parts from the packages below. Classes are public so
 * that these packages can use each other. Robots cannot: their loader does not find the host, and
 * the rewriter and the reflection guards refuse its classes by their package.
 */
package jarena.host;
