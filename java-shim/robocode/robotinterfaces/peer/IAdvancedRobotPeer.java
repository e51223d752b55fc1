package robocode.robotinterfaces.peer;

import java.io.File;
import java.util.List;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.Condition;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;

/** An advanced robot's link to the game. Commands take effect when the turn ends. */
public interface IAdvancedRobotPeer extends IStandardRobotPeer {
  /** Tells whether the gun holds its heading while the body turns. */
  boolean isAdjustGunForBodyTurn();

  /** Tells whether the radar holds its heading while the gun turns. */
  boolean isAdjustRadarForGunTurn();

  /** Tells whether the radar holds its heading while the body turns. */
  boolean isAdjustRadarForBodyTurn();

  /** Orders a drive forward. */
  void setMove(double distance);

  /** Orders a clockwise turn of the body. */
  void setTurnBody(double radians);

  /** Orders a clockwise turn of the gun. */
  void setTurnGun(double radians);

  /** Orders a clockwise turn of the radar. */
  void setTurnRadar(double radians);

  /** Limits the body's turning, in radians a turn. */
  void setMaxTurnRate(double newMaxTurnRate);

  /** Orders a halt. Commands saved by an earlier stop are replaced only on request. */
  void setStop(boolean overwrite);

  /** Takes up the commands saved by a stop. */
  void setResume();

  /** Limits the speed, in pixels a turn. */
  void setMaxVelocity(double newMaxVelocity);

  /** Ends turns until the condition holds. */
  void waitFor(Condition condition);

  /** Sets whether a new event of the same priority restarts the running handler. */
  void setInterruptible(boolean interruptible);

  /** Sets the priority, from 0 to 99, of later events of the named class. */
  void setEventPriority(String eventClass, int priority);

  /** Returns the priority of the named class of events, or -1 for an unknown name. */
  int getEventPriority(String eventClass);

  /** Empties the event queue, apart from critical events. */
  void clearAllEvents();

  /** Returns the directory that the robot may write in. */
  File getDataDirectory();

  /** Returns a file in the robot's data directory. */
  File getDataFile(String filename);

  /** Returns how many more bytes the robot may write. */
  long getDataQuotaAvailable();

  /** Registers a condition, which raises an event on each turn that it holds. */
  void addCustomEvent(Condition condition);

  /** Stops testing a registered condition. */
  void removeCustomEvent(Condition condition);

  /** Lists the events still in the queue. */
  List<Event> getAllEvents();

  /** Lists each {@link StatusEvent} still in the queue. */
  List<StatusEvent> getStatusEvents();

  /** Lists each {@link BulletMissedEvent} still in the queue. */
  List<BulletMissedEvent> getBulletMissedEvents();

  /** Lists each {@link BulletHitBulletEvent} still in the queue. */
  List<BulletHitBulletEvent> getBulletHitBulletEvents();

  /** Lists each {@link BulletHitEvent} still in the queue. */
  List<BulletHitEvent> getBulletHitEvents();

  /** Lists each {@link HitByBulletEvent} still in the queue. */
  List<HitByBulletEvent> getHitByBulletEvents();

  /** Lists each {@link HitRobotEvent} still in the queue. */
  List<HitRobotEvent> getHitRobotEvents();

  /** Lists each {@link HitWallEvent} still in the queue. */
  List<HitWallEvent> getHitWallEvents();

  /** Lists each {@link RobotDeathEvent} still in the queue. */
  List<RobotDeathEvent> getRobotDeathEvents();

  /** Lists each {@link ScannedRobotEvent} still in the queue. */
  List<ScannedRobotEvent> getScannedRobotEvents();
}
