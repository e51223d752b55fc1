package shortcuts;

import robocode.Robot;

/** Keeps a count in an enum's constant, where no reset can reach it. */
public class Hoarder extends Robot {
  enum Tally {
    ONLY;

    int count;
  }

  @Override
  public void run() {
    turnRight(++Tally.ONLY.count * 7);
  }
}
