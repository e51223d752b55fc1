package counting;

import robocode.Robot;

/** Has too little work for one loop over an array, and says in the next round how far it got. */
public class Finisher extends Robot {
  private static final int[] NUMBERS = new int[1_000_000];
  private static int passes;

  @Override
  public void run() {
    if (getRoundNum() > 0) {
      out.println("> finished: " + (passes == NUMBERS.length));
      return;
    }
    for (int i = 0; i < NUMBERS.length; i++) {
      passes += NUMBERS[i] + 1;
    }
  }
}
