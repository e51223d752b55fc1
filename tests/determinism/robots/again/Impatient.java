package again;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Waits on a real timer. */
public class Impatient extends Witness {
  @Override
  void look() throws InterruptedException {
    say("opened", new CountDownLatch(1).await(2, TimeUnit.MILLISECONDS));
  }
}
