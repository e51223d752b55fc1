package shortcuts;

import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import robocode.Robot;

/** Steers by the order in which its classes start, which differs from one seed to the next. */
public class Lazy extends Robot {
  static long history = 1;
  static final int[] VISITS = new int[1];

  static double note(int who) {
    history = history * 31 + who;
    return Math.random();
  }

  static class Base {
    static final double BASE = note(1);
  }

  static class Derived extends Base {
    static final double DERIVED = note(2);

    Derived(double argument) {}
  }

  static class Heir extends Base {}

  static class Called {
    static {
      note(3);
    }

    static double call() {
      return note(4);
    }
  }

  static class Made {
    static {
      note(5);
    }
  }

  static class Circle {
    static double first = note(6) + Round.second;
  }

  static class Round {
    static double second = note(7) + Circle.first;
  }

  static class Early {
    static double seen = Late.CONSTANT;
  }

  static class Late extends Early {
    static final double CONSTANT = Math.sqrt(4);
  }

  static class Broken {
    static int value = 1 / (int) note(8);
  }

  interface Limits {
    double ANGLE = Math.toRadians(7);
  }

  enum Side {
    LEFT,
    RIGHT
  }

  private double touch(int choice) {
    DoubleSupplier called = Called::call;
    Supplier<Made> made = Made::new;
    return switch (choice) {
      case 0 -> new Derived(note(9)).hashCode() % 7;
      case 1 -> Heir.BASE;
      case 2 -> called.getAsDouble();
      case 3 -> made.get().hashCode() % 5 + made.hashCode() % 3;
      case 4 -> Circle.first + Late.CONSTANT + Early.seen;
      case 5 -> Round.second;
      case 6 -> Limits.ANGLE + Side.valueOf("LEFT").hashCode() % 3;
      default -> broken();
    };
  }

  private static int broken() {
    try {
      return Broken.value;
    } catch (ExceptionInInitializerError first) {
      return 1;
    } catch (NoClassDefFoundError later) {
      return 2;
    }
  }

  @Override
  public void run() {
    while (true) {
      double value = touch((int) (Math.random() * 8));
      turnRight(value + history % 5 + ++VISITS[0] % 3 + System.nanoTime() % 2);
    }
  }
}
