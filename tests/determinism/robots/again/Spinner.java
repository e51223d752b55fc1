package again;

/** Joins a thread that never ends. */
public class Spinner extends Witness {
  @Override
  void look() throws InterruptedException {
    Thread endless =
        new Thread(
            () -> {
              while (true) {
                Thread.onSpinWait();
              }
            });
    endless.start();
    endless.join();
  }
}
