package probe;

import robocode.Bullet;
import robocode.BulletHitEvent;

/** Follows the bullet that it was handed, while it drives away. */
public class BulletWatcher extends Probe {
  private Bullet bullet;

  @Override
  public void run() {
    coolGun();
    setAhead(50);
    setTurnGunRight(90);
    bullet = setFireBullet(1);
    note(Witness.describe(bullet));
    while (bullet.isActive()) {
      execute();
      note(Witness.describe(bullet));
    }
    execute();
    note(Witness.describe(bullet));
  }

  @Override
  public void onBulletHit(BulletHitEvent e) {
    note(
        "same",
        e.getBullet() == bullet,
        "equal",
        e.getBullet().equals(bullet),
        "active",
        bullet.isActive());
  }
}
