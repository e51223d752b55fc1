package shortcuts;

import robocode.Robot;

/** Steers by state in interfaces, and by the order in which they start. */
public class Contractor extends Robot {
  static long history = 1;

  static double note(int who) {
    history = history * 31 + who;
    return Math.random();
  }

  /** Only reading a field starts it. */
  public interface Plain {
    int[] VISITS = new int[1];
    double CHANCE = note(1);
    boolean HEADS = note(2) < 0.5;
    char LETTER = (char) (60_000 * note(3));
    long BIG = (long) (1e15 * note(4));
    float SMALL = (float) note(5);
  }

  /** A class that implements it starts it. */
  public interface Base {
    double BASE = note(6);

    int get();

    default int twice() {
      return 2 * get();
    }
  }

  /** It starts after its parent, but only by way of a class. */
  public interface Heir extends Base {
    double HEIR = note(7);

    default void rest() {}
  }

  static class Worker implements Plain, Heir {
    @Override
    public int get() {
      return 3;
    }
  }

  /** Hot enough to be compiled in the first battle. */
  private static double sum() {
    double sum = 0;
    for (int i = 0; i < 300_000; i++) {
      sum += Plain.CHANCE + Plain.VISITS[0];
    }
    return sum % 7;
  }

  private static double touch(int choice) {
    return switch (choice) {
      case 0 -> new Worker().twice();
      case 1 -> Base.BASE;
      case 2 -> Heir.HEIR;
      case 3 -> ++Worker.VISITS[0] % 5 + sum();
      default -> (Plain.HEADS ? Plain.LETTER : Plain.BIG) % 7 + Plain.SMALL;
    };
  }

  @Override
  public void run() {
    while (true) {
      turnRight(touch((int) (5 * Math.random())) + history % 5 + System.nanoTime() % 2);
    }
  }
}
