package again;

/** Starts too many threads. */
public class Breeder extends Witness {
  @Override
  void look() {
    for (int i = 1; i <= 6; i++) {
      new Thread(() -> {}).start();
      say("started", i);
    }
  }
}
