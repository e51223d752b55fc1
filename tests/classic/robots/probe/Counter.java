package probe;

/** Counts its rounds in a static field and in an instance field. */
public class Counter extends Brawler {
  private static int rounds;
  private int runs;

  @Override
  public void run() {
    note("static", ++rounds, "instance", ++runs, "round", getRoundNum(), "of", getNumRounds());
    super.run();
  }
}
