package probe;

import robocode.Bullet;

/** Asks for shots that are too early, too weak, too strong and too many. */
public class Trigger extends Probe {
  @Override
  public void run() {
    note("hot", fireBullet(1));
    coolGun();
    note("NaN", setFireBullet(Double.NaN));
    for (double power : new double[] {-1, 7, 1.5}) {
      Bullet bullet = setFireBullet(power);
      note(
          "asked",
          power,
          bullet.getPower(),
          bullet.getVelocity(),
          "shows",
          getEnergy(),
          getGunHeat(),
          "second",
          setFireBullet(1));
      execute();
      note("fired", getEnergy(), getGunHeat());
      coolGun();
    }
  }
}
