package demo;

import java.awt.Color;
import java.io.PrintStream;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;
import robocode.WinEvent;
import robocode.robotinterfaces.IAdvancedEvents;
import robocode.robotinterfaces.IAdvancedRobot;
import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.peer.IAdvancedRobotPeer;
import robocode.robotinterfaces.peer.IBasicRobotPeer;

/**
 * A robot needs no base class. It can implement the interfaces itself, and give its orders, in
 * radians, to the peer that the game hands it.
 *
 * <p>Rammer drives straight at what it sees and fires at point-blank range.
 */
public class Rammer implements IAdvancedRobot, IBasicEvents, Runnable {
  private IAdvancedRobotPeer peer;
  private double searchDirection = 1;

  @Override
  public void setPeer(IBasicRobotPeer peer) {
    this.peer = (IAdvancedRobotPeer) peer;
  }

  @Override
  public Runnable getRobotRunnable() {
    return this;
  }

  @Override
  public IBasicEvents getBasicEventListener() {
    return this;
  }

  /** Null declines the events of that group. */
  @Override
  public IAdvancedEvents getAdvancedEventListener() {
    return null;
  }

  @Override
  public void run() {
    peer.setBodyColor(Color.GRAY);
    while (true) {
      // Gun and radar stay in line with the body, so turning it is also searching and aiming.
      if (peer.getBodyTurnRemaining() == 0) {
        peer.setTurnBody(searchDirection * Math.PI / 4);
      }
      peer.execute();
    }
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent enemy) {
    searchDirection = Math.copySign(1, enemy.getBearingRadians());
    peer.setTurnBody(enemy.getBearingRadians());
    peer.setMove(enemy.getDistance());
    if (enemy.getDistance() < 150) {
      peer.setFire(3);
    }
  }

  @Override
  public void onHitRobot(HitRobotEvent collision) {
    peer.setTurnBody(collision.getBearingRadians());
    peer.setMove(40);
  }

  // The rest is what a base class would have filled in.

  @Override
  public void setOut(PrintStream out) {}

  @Override
  public void onStatus(StatusEvent event) {}

  @Override
  public void onBulletHit(BulletHitEvent event) {}

  @Override
  public void onBulletHitBullet(BulletHitBulletEvent event) {}

  @Override
  public void onBulletMissed(BulletMissedEvent event) {}

  @Override
  public void onHitByBullet(HitByBulletEvent event) {}

  @Override
  public void onHitWall(HitWallEvent event) {}

  @Override
  public void onRobotDeath(RobotDeathEvent event) {}

  @Override
  public void onDeath(DeathEvent event) {}

  @Override
  public void onWin(WinEvent event) {}
}
