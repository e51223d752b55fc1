package probe;

/** Brakes, reverses and overshoots. */
public class Driver extends Probe {
  @Override
  public void run() {
    setAhead(1000);
    watch("speeding up", 9, this::getVelocity);
    setMaxVelocity(2);
    setBack(100);
    watch("reversing under a limit", 7, this::getVelocity);
    setMaxVelocity(1);
    execute();
    setMaxVelocity(-20);
    setAhead(30.7);
    watch("split reversal and approach", 12, this::getVelocity);
    setAhead(1000);
    idle(8);
    setAhead(3);
    watch("overshoot from 8", 8, this::getDistanceRemaining);
    setAhead(1000);
    idle(7);
    setAhead(3);
    watch("overshoot from 7", 12, this::getDistanceRemaining);
    setMaxVelocity(Double.NaN);
    setBack(Double.POSITIVE_INFINITY);
    watch("endless", 4, this::getVelocity);
    setAhead(Double.NaN);
    watch("NaN", 4, this::getVelocity);
  }
}
