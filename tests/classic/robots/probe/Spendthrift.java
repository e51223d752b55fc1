package probe;

import robocode.Bullet;

/** Wastes its energy, then spends the last drop on the robot to its right. */
public class Spendthrift extends Probe {
  @Override
  public void run() {
    while (getEnergy() > 0.06) {
      fire(Math.min(3, getEnergy() - 0.05));
    }
    turnGunRight(90);
    coolGun();
    Bullet last = fireBullet(3);
    note("last", last.getPower(), last.getVelocity(), getEnergy());
    setAhead(10);
    setTurnRight(10);
    setTurnRadarRight(100);
    execute();
    note("disabled", getVelocity(), getHeading(), getRadarHeading());
    while (last.isActive()) {
      execute();
    }
    ahead(10);
    note("recovered", getEnergy(), getY());
  }
}
