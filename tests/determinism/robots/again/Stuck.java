package again;

import java.util.concurrent.CountDownLatch;

/** Waits inside the JDK for what never comes. */
public class Stuck extends Witness {
  @Override
  void look() throws InterruptedException {
    new CountDownLatch(1).await();
  }
}
