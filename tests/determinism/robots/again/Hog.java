package again;

/** Holds a lock that every robot can name, for many turns. */
public class Hog extends Witness {
  @Override
  void look() {
    synchronized ("shared") {
      say("locked on turn", getTime());
      for (int turn = 0; turn < 5; turn++) {
        execute();
      }
    }
  }
}
