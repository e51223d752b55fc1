package jarena.host.turn;

import jarena.host.RobotContext;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.Condition;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.MessageEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;
import robocode.robotinterfaces.peer.ITeamRobotPeer;

/**
 * A robot's peer, with the calls of advanced and team robots. All kinds of robot get this one
 * class, so that the compiler can inline every call to it.
 */
public final class Peer extends ActionPeer implements ITeamRobotPeer {
  private final boolean advanced;

  public Peer(RobotContext context) {
    super(context);
    advanced = context.setup.advanced();
  }

  /** A simple robot takes no wall damage, so it must not get these calls by casting its peer. */
  private void requireAdvanced() {
    if (!advanced) {
      throw new ClassCastException("Only an advanced robot has this call.");
    }
  }

  private void advancedSet() {
    requireAdvanced();
    setCall();
  }

  private <T extends Event> List<T> waiting(Class<T> type) {
    getCall();
    return events.waiting(type);
  }

  private boolean isNumber(double limit) {
    if (Double.isNaN(limit)) {
      context.console.notice("A limit on speed or turning cannot be NaN.");
    }
    return !Double.isNaN(limit);
  }

  @Override
  public boolean isAdjustGunForBodyTurn() {
    getCall();
    return commands.gunForBody;
  }

  @Override
  public boolean isAdjustRadarForGunTurn() {
    getCall();
    return commands.radarForGun;
  }

  @Override
  public boolean isAdjustRadarForBodyTurn() {
    getCall();
    return commands.radarForBody;
  }

  @Override
  public void setStop(boolean overwrite) {
    advancedSet();
    commandStop(overwrite);
  }

  @Override
  public void setResume() {
    advancedSet();
    commandResume();
  }

  @Override
  public void setMove(double distance) {
    advancedSet();
    commandMove(distance);
  }

  @Override
  public void setTurnBody(double radians) {
    advancedSet();
    commandBodyTurn(radians);
  }

  @Override
  public void setTurnGun(double radians) {
    advancedSet();
    commands.gunTurn = radians;
  }

  @Override
  public void setTurnRadar(double radians) {
    advancedSet();
    commands.radarTurn = radians;
  }

  @Override
  public void setMaxTurnRate(double rate) {
    advancedSet();
    if (isNumber(rate)) {
      limitTurnRate(rate);
    }
  }

  @Override
  public void setMaxVelocity(double velocity) {
    advancedSet();
    if (isNumber(velocity)) {
      limitVelocity(velocity);
    }
  }

  @Override
  public void setInterruptible(boolean interruptible) {
    advancedSet();
    dispatcher.setInterruptible(dispatcher.level(), interruptible);
  }

  @Override
  public void setEventPriority(String eventClass, int priority) {
    advancedSet();
    if (eventClass != null) {
      events.setPriority(eventClass, priority);
    }
  }

  @Override
  public void addCustomEvent(Condition condition) {
    advancedSet();
    dispatcher.addCondition(condition);
  }

  @Override
  public void removeCustomEvent(Condition condition) {
    advancedSet();
    dispatcher.removeCondition(condition);
  }

  @Override
  public void clearAllEvents() {
    advancedSet();
    events.clear();
  }

  @Override
  public void waitFor(Condition condition) {
    requireAdvanced();
    awaited = condition;
    do {
      execute();
    } while (!condition.test());
    awaited = null;
  }

  @Override
  public int getEventPriority(String eventClass) {
    getCall();
    return eventClass == null ? -1 : events.priority(EventKind.named(eventClass));
  }

  @Override
  public List<Event> getAllEvents() {
    return waiting(Event.class);
  }

  @Override
  public List<StatusEvent> getStatusEvents() {
    return waiting(StatusEvent.class);
  }

  @Override
  public List<BulletMissedEvent> getBulletMissedEvents() {
    return waiting(BulletMissedEvent.class);
  }

  @Override
  public List<BulletHitBulletEvent> getBulletHitBulletEvents() {
    return waiting(BulletHitBulletEvent.class);
  }

  @Override
  public List<BulletHitEvent> getBulletHitEvents() {
    return waiting(BulletHitEvent.class);
  }

  @Override
  public List<HitByBulletEvent> getHitByBulletEvents() {
    return waiting(HitByBulletEvent.class);
  }

  @Override
  public List<HitRobotEvent> getHitRobotEvents() {
    return waiting(HitRobotEvent.class);
  }

  @Override
  public List<HitWallEvent> getHitWallEvents() {
    return waiting(HitWallEvent.class);
  }

  @Override
  public List<RobotDeathEvent> getRobotDeathEvents() {
    return waiting(RobotDeathEvent.class);
  }

  @Override
  public List<ScannedRobotEvent> getScannedRobotEvents() {
    return waiting(ScannedRobotEvent.class);
  }

  @Override
  public List<MessageEvent> getMessageEvents() {
    return waiting(MessageEvent.class);
  }

  @Override
  public File getDataDirectory() {
    getCall();
    return context.folder.directory();
  }

  @Override
  public File getDataFile(String name) {
    getCall();
    return context.folder.file(name);
  }

  @Override
  public long getDataQuotaAvailable() {
    getCall();
    return context.folder.quotaLeft();
  }

  @Override
  public String[] getTeammates() {
    getCall();
    return context.messages.teammates();
  }

  @Override
  public boolean isTeammate(String name) {
    getCall();
    return context.messages.isOnSide(name);
  }

  @Override
  public void broadcastMessage(Serializable message) throws IOException {
    sendMessage(null, message);
  }

  @Override
  public void sendMessage(String address, Serializable message) throws IOException {
    advancedSet();
    context.messages.send(address, message);
    getCall();
  }
}
