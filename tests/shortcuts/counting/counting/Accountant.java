package counting;

import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.concurrent.FutureTask;
import robocode.AdvancedRobot;

/** Runs loops and calls of many shapes, and prints what each took by its own clock. */
public class Accountant extends AdvancedRobot {
  private static final double[] NUMBERS = new double[100];
  private static int depth;

  private static double sum(int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += NUMBERS[i];
    }
    return sum;
  }

  private static int find(double wanted) {
    for (int i = NUMBERS.length - 1; i >= 0; i -= 3) {
      if (NUMBERS[i] == wanted) {
        return i;
      }
    }
    return -1;
  }

  private static double twice(int count) {
    return sum(count) + sum(count);
  }

  private static long timeInside(int count) {
    twice(count);
    return System.nanoTime();
  }

  private static int last(List<Integer> list) {
    return list.get(list.size() / 2);
  }

  /** The JDK swallows the exception, so only this method's return can put the depth right. */
  private static void fail(FutureTask<?> task) {
    task.run();
  }

  private static void dive() {
    depth++;
    dive();
  }

  private static void diveFromAbove() {
    dive();
  }

  private void time(String what, Runnable action) {
    long before = System.nanoTime();
    try {
      action.run();
    } catch (ArrayIndexOutOfBoundsException | StackOverflowError expected) {
      what += " threw";
    }
    long took = System.nanoTime() - before;
    out.println("> " + what + ": " + took);
  }

  @Override
  public void run() {
    NUMBERS[51] = 1;
    time("no pass", () -> sum(0));
    time("all passes", () -> sum(100));
    time("beyond the end", () -> sum(101));
    time("early return", () -> find(1));
    time("two calls", () -> twice(7));
    long before = System.nanoTime();
    out.println("> inside a call: " + (timeInside(7) - before));
    time("array list", () -> last(new ArrayList<>(List.of(1, 2, 3, 4))));
    time("linked list", () -> last(new LinkedList<>(List.of(1, 2, 3, 4))));
    fail(new FutureTask<>(() -> sum(101)));
    time("overflow", () -> diveFromAbove());
    out.println("> depth: " + depth);
  }
}
