package probe;

/** Turns its body at speed, under a limit, and almost onto a compass point. */
public class Turner extends Probe {
  @Override
  public void run() {
    turnRight(90.0001);
    note("snapped", getHeadingRadians(), getGunHeadingRadians());
    setAhead(100);
    setTurnLeft(200);
    watch("at speed", 9, this::getHeading);
    setMaxTurnRate(-2);
    watch("limited", 2, this::getTurnRemaining);
    turnRight(0);
    note("a turn of nothing takes a turn");
    turnRight(Double.NaN);
    note("a NaN turn returned");
  }
}
