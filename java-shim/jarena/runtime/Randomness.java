package jarena.runtime;

import jarena.host.RobotContext;
import java.lang.StackWalker.Option;
import java.lang.reflect.AnnotatedElement;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * Gives a robot random numbers from its own seeded streams, and marks the battle when it uses
 * something that the seed does not decide.
 */
public final class Randomness {
  private Randomness() {}

  /** Stands in for {@code Math.random}. */
  public static double random() {
    return RobotContext.running().random().nextDouble();
  }

  /** Returns the seed for a {@code new Random()}. */
  public static long seed() {
    return RobotContext.running().random().nextLong();
  }

  /** Stands in for {@code Collections.shuffle}. */
  public static void shuffle(List<?> list) {
    Collections.shuffle(list, RobotContext.running().random());
  }

  /** Returns the seed for any other generator. */
  public static long secondSeed() {
    return RobotContext.running().secondStream().nextLong();
  }

  /** Stands in for {@code RandomGenerator.getDefault}. */
  public static RandomGenerator generator() {
    return new Random(secondSeed());
  }

  /** Stands in for {@code UUID.randomUUID}. */
  public static UUID uuid() {
    long version4 = secondSeed() & ~0xF000L | 0x4000L;
    long variant2 = secondSeed() >>> 2 | Long.MIN_VALUE;
    return new UUID(version4, variant2);
  }

  /** Notes the use of something whose outcome the seed does not decide. */
  public static void unseeded(String member) {
    RobotContext.running().mayNotRepeat("used " + member);
  }

  /** Notes when a robot extends the class that it has just made an object of. */
  public static void subclass(Object made) {
    if (made.getClass().getClassLoader() == RobotContext.running().loader()) {
      unseeded("a subclass of " + made.getClass().getSuperclass().getName());
    }
  }

  /** Notes when a robot asks for annotations where there are some. */
  public static void annotated(Object[] operands) {
    if (((AnnotatedElement) operands[0]).getAnnotations().length > 0) {
      unseeded("an annotation");
    }
  }

  /** Notes when a robot asks for the frames that the JVM makes up as it optimises. */
  public static void hiddenFrames(Object[] operands) {
    for (Object operand : operands) {
      if (operand instanceof Set<?> || operand == Option.SHOW_HIDDEN_FRAMES) {
        unseeded("java.lang.StackWalker with options");
      }
    }
  }
}
