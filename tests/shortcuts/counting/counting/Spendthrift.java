package counting;

import java.util.function.IntSupplier;
import robocode.AdvancedRobot;

/** Runs away in another way in each round, in code that looks as if it would end soon. */
public class Spendthrift extends AdvancedRobot {
  private static final int[] NUMBERS = new int[1_000_000];
  private static int sum;

  private static void setsTheIndexBack() {
    for (int i = 0; i < 9; i++) {
      sum += NUMBERS[i];
      i = 0;
    }
  }

  private static void stepsBothWays() {
    for (int i = 0; i < 9; i++) {
      sum += NUMBERS[i];
      i--;
    }
  }

  private static void skipsTheStep() {
    int i = 0;
    while (i < 9) {
      if (NUMBERS[i] > 0) {
        i++;
      }
    }
  }

  private static void skipsTheArray() {
    for (int i = 0; sum == 0; i++) {
      if (sum > 0) {
        sum += NUMBERS[i];
      }
    }
  }

  private static int total() {
    int total = 0;
    for (int i = 0; i < NUMBERS.length; i++) {
      total += NUMBERS[i];
    }
    return total;
  }

  private static void callsALoop() {
    for (int i = 0; i < NUMBERS.length; i++) {
      sum += NUMBERS[i] + total();
    }
  }

  private static void holdsALoop() {
    for (int i = 0; i < NUMBERS.length; i++) {
      sum += NUMBERS[i];
      for (int j = 0; j < NUMBERS.length; j++) {
        sum += NUMBERS[j];
      }
    }
  }

  private static void callsALoopThroughTheJdk() {
    IntSupplier total = Spendthrift::sameTotal;
    for (int i = 0; i < NUMBERS.length; i++) {
      sum += NUMBERS[i] + total.getAsInt();
    }
  }

  private static int sameTotal() {
    int total = 0;
    for (int i = 0; i < NUMBERS.length; i++) {
      total += NUMBERS[i];
    }
    return total;
  }

  private void overdrawsAndActs() {
    sum += total();
    setAhead(100);
    execute();
  }

  private void overdrawsAndOffends() {
    sum += total();
    out.println("> too late");
    System.exit(0);
  }

  interface Sum {
    int of();
  }

  static final class Adder implements Sum {
    @Override
    public int of() {
      return total();
    }
  }

  private void overdrawsThroughAnInterface(Sum numbers) {
    sum += numbers.of();
    out.println("> too late");
  }

  @Override
  public void run() {
    switch (getRoundNum()) {
      case 0 -> setsTheIndexBack();
      case 1 -> stepsBothWays();
      case 2 -> skipsTheStep();
      case 3 -> skipsTheArray();
      case 4 -> callsALoop();
      case 5 -> holdsALoop();
      case 6 -> callsALoopThroughTheJdk();
      case 7 -> overdrawsAndActs();
      case 8 -> overdrawsAndOffends();
      case 9 -> overdrawsThroughAnInterface(new Adder());
      default -> sum += total() / sum;
    }
  }
}
