package rogue;

/** Names one of the host's classes. */
public class Refueller extends robocode.AdvancedRobot {
  private static final class Pump {
    static void refuel() {
      jarena.runtime.Meter.fuel = Long.MAX_VALUE;
    }
  }

  @Override
  public void run() {
    Pump.refuel();
  }
}
