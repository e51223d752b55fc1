package again;

import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Has its threads race, lock, signal and interrupt each other. */
public class Foreman extends Witness {
  private final List<String> log = new ArrayList<>();
  private volatile boolean flag;
  private int racy;
  private int guarded;

  private synchronized void addSlowly() {
    int before = guarded;
    for (int i = 0; i < 1_000; i++) {
      racy++;
    }
    guarded = before + 1;
  }

  @Override
  void look() throws Exception {
    race();
    signal();
    Thread sleeper =
        new Thread() {
          @Override
          public void start() {
            log.add("override");
            super.start();
          }

          @Override
          public void run() {
            try {
              sleep(Long.MAX_VALUE);
            } catch (InterruptedException e) {
              log.add("interrupted " + (currentThread() == this));
            }
          }
        };
    sleeper.start();
    execute();
    sleeper.interrupt();
    sleeper.join();
    say("log", log);
    say("name", sleeper.getName() + " " + sleeper.getState());
    useTheJdk();
    new Thread(
            () -> {
              while (true) {
                racy++;
              }
            })
        .start();
    execute();
    say("background", racy);
  }

  private void race() throws InterruptedException {
    Runnable work =
        () -> {
          for (int i = 0; i < 1_000; i++) {
            addSlowly();
          }
        };
    Thread other = new Thread(work);
    other.start();
    work.run();
    other.join();
    say("guarded", guarded);
    new Thread(() -> flag = true).start();
    long spins = 0;
    while (!flag) {
      spins++;
    }
    say("spins", spins);
  }

  private void signal() throws InterruptedException {
    synchronized (log) {
      new Thread(
              () -> {
                synchronized (log) {
                  log.add("signal");
                  log.notify();
                }
              })
          .start();
      Thread.sleep(5);
      log.add("wait");
      log.wait();
      log.add("woken");
    }
  }

  private void useTheJdk() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    say("pool", pool.submit(() -> 6 * 7).get());
    pool.shutdown();
    List<Integer> order = new ArrayList<>();
    IntStream.range(0, 40).parallel().forEach(order::add);
    say("parallel", order);
    long start = getTime();
    flag = false;
    new Timer()
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                flag = true;
              }
            },
            20);
    while (!flag) {
      execute();
    }
    say("timer", Math.abs(getTime() - start - 20) <= 1);
  }
}
