package demo;

import java.util.ArrayList;
import java.util.List;
import robocode.AdvancedRobot;
import robocode.Rules;
import robocode.util.Utils;

/** A way of aiming: fire at the guess factor that the enemy went to most often in such a case. */
final class GuessFactorGun {
  // Static, so that what is learnt lasts for the whole battle.
  private static final GuessFactors VISITS = new GuessFactors(3000);

  private final List<Wave> waves = new ArrayList<>();

  void shoot(AdvancedRobot robot, Motion enemy, Motion earlier, double enemyEnergy) {
    learn(enemy.place(), robot.getTime());
    Place here = Place.of(robot);
    double distance = here.distanceTo(enemy.place());
    double power = power(distance, robot.getEnergy(), enemyEnergy);
    // A wave needs no bullet. Sending one in every turn gives many more samples than shots would.
    Wave wave = Wave.of(here, robot.getTime(), power, enemy, earlier);
    waves.add(wave);

    // A shot leaves before the gun turns, so it is the last turn's aim that must be finished.
    boolean aimed = Math.abs(robot.getGunTurnRemainingRadians()) < Math.atan2(18, distance);
    if (aimed && robot.getEnergy() > power) {
      robot.setFire(power);
    }
    boolean nearlyCool = robot.getGunHeat() < 4 * robot.getGunCoolingRate();
    double factor = 0;
    if (nearlyCool && enemyEnergy > 0) {
      factor = VISITS.forecast(wave).likeliest(wave.halfWidthAt(enemy.place()));
    }
    robot.setTurnGunRightRadians(
        Utils.normalRelativeAngle(wave.directionOf(factor) - robot.getGunHeadingRadians()));
  }

  private void learn(Place enemy, long time) {
    List<Wave> arrived = waves.stream().filter(wave -> wave.turnsTo(enemy, time) <= 0).toList();
    arrived.forEach(wave -> VISITS.learn(wave, enemy));
    waves.removeAll(arrived);
  }

  /** Fires hard from near by, saves energy when low, and spends no more than a kill takes. */
  private static double power(double distance, double energy, double enemyEnergy) {
    double wanted = distance < 150 ? Rules.MAX_BULLET_POWER : 1.9;
    double enough = Math.min(energy / 12, enemyEnergy / 4);
    return Math.clamp(enough, Rules.MIN_BULLET_POWER, wanted);
  }
}
