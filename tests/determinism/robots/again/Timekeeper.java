package again;

import java.time.Instant;
import java.util.Date;
import java.util.GregorianCalendar;

/** Reads every clock, sleeps and waits busily. */
public class Timekeeper extends Witness {
  @Override
  void look() throws InterruptedException {
    say("date", new Date().getTime() + " " + new GregorianCalendar().getTimeInMillis());
    say("instant", Instant.now());
    long start = System.nanoTime();
    Thread.sleep(3_600_000);
    say("slept", (System.nanoTime() - start) / 1_000_000);
    start = System.nanoTime();
    for (int turn = 0; turn < 10; turn++) {
      execute();
    }
    say("ten turns", (System.nanoTime() - start) / 1_000_000);
    long polls = 0;
    for (long end = System.currentTimeMillis() + 5; System.currentTimeMillis() < end; ) {
      polls++;
    }
    say("polls", polls);
  }
}
