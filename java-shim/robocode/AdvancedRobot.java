package robocode;

import java.io.File;
import java.util.Objects;
import java.util.Vector;
import robocode.robotinterfaces.IAdvancedEvents;
import robocode.robotinterfaces.IAdvancedRobot;

/**
 * A robot that gives several commands at once, and ends its turn with {@link #execute}. It also has
 * custom events and data files, and takes damage from walls.
 */
public class AdvancedRobot extends _AdvancedRadiansRobot
    implements IAdvancedRobot, IAdvancedEvents {
  /** Makes a robot. The game calls this anew for each round. */
  public AdvancedRobot() {}

  @Override
  public final IAdvancedEvents getAdvancedEventListener() {
    return this;
  }

  /** Ends the turn, and returns in the next one after its events are handled. */
  public void execute() {
    peer().execute();
  }

  /** Orders a drive forward. */
  public void setAhead(double distance) {
    advancedPeer().setMove(distance);
  }

  /** Orders a drive backward. */
  public void setBack(double distance) {
    advancedPeer().setMove(-distance);
  }

  /** Orders a turn of the body to the left. */
  public void setTurnLeft(double degrees) {
    advancedPeer().setTurnBody(-Math.toRadians(degrees));
  }

  /** Orders a turn of the body to the right. */
  public void setTurnRight(double degrees) {
    advancedPeer().setTurnBody(Math.toRadians(degrees));
  }

  /** Orders a turn of the gun to the left. */
  public void setTurnGunLeft(double degrees) {
    advancedPeer().setTurnGun(-Math.toRadians(degrees));
  }

  /** Orders a turn of the gun to the right. */
  public void setTurnGunRight(double degrees) {
    advancedPeer().setTurnGun(Math.toRadians(degrees));
  }

  /** Orders a turn of the radar to the left. */
  public void setTurnRadarLeft(double degrees) {
    advancedPeer().setTurnRadar(-Math.toRadians(degrees));
  }

  /** Orders a turn of the radar to the right. */
  public void setTurnRadarRight(double degrees) {
    advancedPeer().setTurnRadar(Math.toRadians(degrees));
  }

  /** Orders a shot, with a power from 0.1 to 3. */
  public void setFire(double power) {
    peer().setFire(power);
  }

  /** Orders a shot. Returns the bullet, or null if the gun cannot fire. */
  public Bullet setFireBullet(double power) {
    return peer().setFire(power);
  }

  /** Limits the body's turning, in degrees a turn. */
  public void setMaxTurnRate(double newMaxTurnRate) {
    advancedPeer().setMaxTurnRate(Math.toRadians(newMaxTurnRate));
  }

  /** Orders a halt, and saves the unfinished commands for {@link #setResume}. */
  public void setStop() {
    setStop(false);
  }

  /** Orders a halt. Commands saved by an earlier stop are replaced only on request. */
  public void setStop(boolean overwrite) {
    advancedPeer().setStop(overwrite);
  }

  /** Takes up the commands saved by a stop. */
  public void setResume() {
    advancedPeer().setResume();
  }

  /** Limits the speed, in pixels a turn. */
  public void setMaxVelocity(double newMaxVelocity) {
    advancedPeer().setMaxVelocity(newMaxVelocity);
  }

  /** Ends turns until the condition holds. */
  public void waitFor(Condition condition) {
    advancedPeer().waitFor(condition);
  }

  /** Sets whether a new event of the same priority restarts the running handler. */
  @Override
  public void setInterruptible(boolean interruptible) {
    advancedPeer().setInterruptible(interruptible);
  }

  /** Sets the priority, from 0 to 99, of later events of the named class. */
  public void setEventPriority(String eventClass, int priority) {
    advancedPeer().setEventPriority(eventClass, priority);
  }

  /** Returns the priority of the named class of events, or -1 for an unknown name. */
  public int getEventPriority(String eventClass) {
    return advancedPeer().getEventPriority(eventClass);
  }

  /** Empties the event queue, apart from critical events. */
  public void clearAllEvents() {
    advancedPeer().clearAllEvents();
  }

  /** Returns the directory that the robot may write in. */
  public File getDataDirectory() {
    return advancedPeer().getDataDirectory();
  }

  /** Returns a file in the robot's data directory. */
  public File getDataFile(String filename) {
    return advancedPeer().getDataFile(filename);
  }

  /** Returns how many more bytes the robot may write. */
  public long getDataQuotaAvailable() {
    return advancedPeer().getDataQuotaAvailable();
  }

  /** Returns the distance still to drive, negative in reverse. */
  public double getDistanceRemaining() {
    return peer().getDistanceRemaining();
  }

  /** Returns the degrees that the body has still to turn, positive to the right. */
  public double getTurnRemaining() {
    return Math.toDegrees(peer().getBodyTurnRemaining());
  }

  /** Returns the degrees that the gun has still to turn, positive to the right. */
  public double getGunTurnRemaining() {
    return Math.toDegrees(peer().getGunTurnRemaining());
  }

  /** Returns the degrees that the radar has still to turn, positive to the right. */
  public double getRadarTurnRemaining() {
    return Math.toDegrees(peer().getRadarTurnRemaining());
  }

  /** Tells whether the gun holds its heading while the body turns. */
  public boolean isAdjustGunForRobotTurn() {
    return advancedPeer().isAdjustGunForBodyTurn();
  }

  /** Tells whether the radar holds its heading while the gun turns. */
  public boolean isAdjustRadarForGunTurn() {
    return advancedPeer().isAdjustRadarForGunTurn();
  }

  /** Tells whether the radar holds its heading while the body turns. */
  public boolean isAdjustRadarForRobotTurn() {
    return advancedPeer().isAdjustRadarForBodyTurn();
  }

  /** Registers a condition, which raises an event on each turn that it holds. */
  public void addCustomEvent(Condition condition) {
    Objects.requireNonNull(condition, "condition is null");
    advancedPeer().addCustomEvent(condition);
  }

  /** Stops testing a registered condition. */
  public void removeCustomEvent(Condition condition) {
    Objects.requireNonNull(condition, "condition is null");
    advancedPeer().removeCustomEvent(condition);
  }

  /** Lists the events still in the queue. */
  public Vector<Event> getAllEvents() {
    return new Vector<>(advancedPeer().getAllEvents());
  }

  /** Lists each {@link StatusEvent} still in the queue. */
  public Vector<StatusEvent> getStatusEvents() {
    return new Vector<>(advancedPeer().getStatusEvents());
  }

  /** Lists each {@link BulletMissedEvent} still in the queue. */
  public Vector<BulletMissedEvent> getBulletMissedEvents() {
    return new Vector<>(advancedPeer().getBulletMissedEvents());
  }

  /** Lists each {@link BulletHitBulletEvent} still in the queue. */
  public Vector<BulletHitBulletEvent> getBulletHitBulletEvents() {
    return new Vector<>(advancedPeer().getBulletHitBulletEvents());
  }

  /** Lists each {@link BulletHitEvent} still in the queue. */
  public Vector<BulletHitEvent> getBulletHitEvents() {
    return new Vector<>(advancedPeer().getBulletHitEvents());
  }

  /** Lists each {@link HitByBulletEvent} still in the queue. */
  public Vector<HitByBulletEvent> getHitByBulletEvents() {
    return new Vector<>(advancedPeer().getHitByBulletEvents());
  }

  /** Lists each {@link HitRobotEvent} still in the queue. */
  public Vector<HitRobotEvent> getHitRobotEvents() {
    return new Vector<>(advancedPeer().getHitRobotEvents());
  }

  /** Lists each {@link HitWallEvent} still in the queue. */
  public Vector<HitWallEvent> getHitWallEvents() {
    return new Vector<>(advancedPeer().getHitWallEvents());
  }

  /** Lists each {@link RobotDeathEvent} still in the queue. */
  public Vector<RobotDeathEvent> getRobotDeathEvents() {
    return new Vector<>(advancedPeer().getRobotDeathEvents());
  }

  /** Lists each {@link ScannedRobotEvent} still in the queue. */
  public Vector<ScannedRobotEvent> getScannedRobotEvents() {
    return new Vector<>(advancedPeer().getScannedRobotEvents());
  }

  @Override
  public void onSkippedTurn(SkippedTurnEvent event) {}

  @Override
  public void onCustomEvent(CustomEvent event) {}
}
