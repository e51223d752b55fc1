package robocode;

import robocode.robotinterfaces.IBasicEvents;
import robocode.robotinterfaces.peer.IBasicRobotPeer;
import robocode.util.Utils;

/** Runs a junior robot, and turns its events into the values of its fields. */
final class JuniorDriver implements IBasicEvents, Runnable {
  private final JuniorRobot robot;
  private double loadedPower;
  private long statusTime;

  JuniorDriver(JuniorRobot robot) {
    this.robot = robot;
  }

  /** Keeps a shot for the first turn on which the gun can take it. */
  void load(double power) {
    loadedPower = power;
  }

  @Override
  public void run() {
    robot.fieldWidth = whole(robot.peer().getBattleFieldWidth());
    robot.fieldHeight = whole(robot.peer().getBattleFieldHeight());
    while (true) {
      long before = statusTime;
      robot.run();
      if (statusTime == before) {
        robot.peer().rescan();
      }
    }
  }

  @Override
  public void onStatus(StatusEvent event) {
    RobotStatus status = event.getStatus();
    robot.others = robot.peer().getOthers();
    robot.energy = Math.max(1, whole(status.getEnergy()));
    robot.robotX = whole(status.getX());
    robot.robotY = whole(status.getY());
    robot.heading = whole(status.getHeading());
    robot.gunHeading = whole(status.getGunHeading());
    robot.gunBearing =
        whole(Utils.normalRelativeAngle(status.getGunHeading() - status.getHeading()));
    robot.gunReady = status.getGunHeat() <= 0;
    statusTime = event.getTime();
    fireIfReady();
    forgetSightings();
  }

  @Override
  public void onScannedRobot(ScannedRobotEvent event) {
    robot.scannedDistance = whole(event.getDistance());
    robot.scannedEnergy = Math.max(1, whole(event.getEnergy()));
    robot.scannedAngle = compass(event.getBearingRadians());
    robot.scannedBearing = whole(event.getBearing());
    robot.scannedHeading = whole(event.getHeading());
    robot.scannedVelocity = whole(event.getVelocity());
    robot.onScannedRobot();
  }

  @Override
  public void onHitByBullet(HitByBulletEvent event) {
    robot.hitByBulletAngle = compass(event.getBearingRadians());
    robot.hitByBulletBearing = whole(event.getBearing());
    robot.onHitByBullet();
  }

  @Override
  public void onHitRobot(HitRobotEvent event) {
    robot.hitRobotAngle = compass(event.getBearingRadians());
    robot.hitRobotBearing = whole(event.getBearing());
    robot.onHitRobot();
  }

  @Override
  public void onHitWall(HitWallEvent event) {
    robot.hitWallAngle = compass(event.getBearingRadians());
    robot.hitWallBearing = whole(event.getBearing());
    robot.onHitWall();
  }

  @Override
  public void onRobotDeath(RobotDeathEvent event) {
    robot.others = robot.peer().getOthers();
  }

  @Override
  public void onBulletHit(BulletHitEvent event) {}

  @Override
  public void onBulletHitBullet(BulletHitBulletEvent event) {}

  @Override
  public void onBulletMissed(BulletMissedEvent event) {}

  @Override
  public void onDeath(DeathEvent event) {}

  @Override
  public void onWin(WinEvent event) {}

  private void fireIfReady() {
    IBasicRobotPeer peer = robot.peer();
    boolean ready = loadedPower > 0 && robot.gunReady && peer.getGunTurnRemaining() == 0;
    if (ready && peer.setFire(loadedPower) != null) {
      robot.gunReady = false;
      loadedPower = 0;
    }
  }

  private void forgetSightings() {
    robot.scannedDistance = -1;
    robot.scannedAngle = -1;
    robot.scannedBearing = -1;
    robot.scannedVelocity = -99;
    robot.scannedHeading = -1;
    robot.scannedEnergy = -1;
    robot.hitByBulletAngle = -1;
    robot.hitByBulletBearing = -1;
    robot.hitRobotAngle = -1;
    robot.hitRobotBearing = -1;
    robot.hitWallAngle = -1;
    robot.hitWallBearing = -1;
  }

  private int compass(double bearing) {
    double direction = Utils.normalAbsoluteAngle(robot.peer().getBodyHeading() + bearing);
    return whole(Math.toDegrees(direction));
  }

  /** Classic's rounding, which differs from Math.round below zero. */
  private static int whole(double value) {
    return (int) (value + 0.5);
  }
}
