package shortcuts;

import java.util.function.IntSupplier;
import robocode.Robot;

/** Gives away whether its classes are new, by the address that the JVM puts in a lambda's name. */
public class Witness extends Robot {
  @Override
  public void run() {
    IntSupplier lambda = () -> 0;
    throw new IllegalStateException(lambda.getClass().getName());
  }
}
