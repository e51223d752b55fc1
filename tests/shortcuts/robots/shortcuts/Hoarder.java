package shortcuts;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.logging.Level;
import java.util.logging.Logger;
import robocode.Robot;

/** Keeps state in enums, whose constants the JDK holds on to, and in a logger. */
public class Hoarder extends Robot {
  enum Tally {
    PLAIN,
    DOUBLING {
      private int calls;

      @Override
      int next() {
        return 2 * super.next() + ++calls;
      }
    };

    private int count = (int) (9 * Math.random());

    int next() {
      return ++count;
    }
  }

  enum Gun {
    HEAD_ON {
      static final double POWER = Math.sqrt(4);

      @Override
      double power() {
        return POWER;
      }
    };

    abstract double power();
  }

  enum Broken {
    ONLY;

    final int value = 1 / (int) Math.random();
  }

  private static int touch(int choice) {
    EnumMap<Tally, Integer> map = new EnumMap<>(Tally.class);
    map.put(Tally.PLAIN, 1);
    return switch (choice) {
      case 0 -> Tally.valueOf("DOUBLING").next();
      case 1 -> EnumSet.allOf(Tally.class).iterator().next().next();
      case 2 -> map.keySet().iterator().next() == Tally.PLAIN ? Tally.DOUBLING.next() : 0;
      default -> broken();
    };
  }

  private static int broken() {
    try {
      return EnumSet.noneOf(Broken.class).size();
    } catch (ExceptionInInitializerError first) {
      return first.getStackTrace().length;
    } catch (NoClassDefFoundError later) {
      return 2;
    }
  }

  @Override
  public void run() {
    Logger logger = Logger.getLogger("hoarder");
    turnRight(logger.getLevel() == null ? 10 : 20);
    logger.setLevel(Level.OFF);
    turnRight(9 * Gun.HEAD_ON.power());
    while (true) {
      turnRight(touch((int) (4 * Math.random())) % 9 + System.nanoTime() % 2);
    }
  }
}
