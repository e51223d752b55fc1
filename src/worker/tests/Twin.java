package tested;

import java.awt.Color;
import robocode.AdvancedRobot;
import robocode.ScannedRobotEvent;

/** Makes every kind of call, at odd times. {@code script.rs} makes the same ones. */
public class Twin extends AdvancedRobot {
  private long dice;
  private Double aim;

  @Override
  public void run() {
    dice = getRoundNum();
    while (true) {
      if (roll(9) == 0) {
        setAhead(roll(400) - 200);
      }
      if (roll(9) == 0) {
        setTurnRightRadians(roll(5) - 2);
      }
      if (aim != null) {
        double turn = getHeadingRadians() + aim - getGunHeadingRadians();
        setTurnGunRightRadians((turn + 5 * Math.PI) % (2 * Math.PI) - Math.PI);
        aim = null;
      }
      if (roll(4) == 0) {
        setTurnRadarRightRadians(roll(4));
      }
      if (roll(30) == 0) {
        setMaxVelocity(roll(5) == 0 ? Double.NaN : roll(24) - 12);
      }
      if (roll(30) == 0) {
        setMaxTurnRate(roll(5) == 0 ? Double.NaN : roll(24) - 12);
      }
      if (roll(20) == 0) {
        setAdjustGunForRobotTurn(roll(2) == 0);
      }
      if (roll(200) == 0) {
        setAdjustRadarForRobotTurn(roll(2) == 0);
      }
      if (roll(20) == 0) {
        setAdjustRadarForGunTurn(roll(2) == 0);
      }
      if (roll(500) == 0) {
        setGunColor(new Color(roll(1000)));
      }
      if (roll(2) == 0) {
        setFire(roll(9) == 0 ? Double.NaN : roll(7) - 1);
      }
      if (roll(3) == 0) {
        scan();
      } else {
        execute();
      }
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent event) {
    aim = event.getBearingRadians();
  }

  private int roll(int sides) {
    dice = dice * 6364136223846793005L + 1442695040888963407L;
    return (int) ((dice >>> 33) % sides);
  }
}
