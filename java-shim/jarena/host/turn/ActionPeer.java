package jarena.host.turn;

import jarena.host.Inspection;
import jarena.host.RobotContext;
import jarena.host.debug.Debugger;
import jarena.host.turn.TurnLayout.Header;
import jarena.runtime.Meter;
import robocode.Bullet;
import robocode.Condition;
import robocode.Rules;
import robocode.ScannedRobotEvent;
import robocode.StatusEvent;
import robocode.exception.AbortedException;
import robocode.exception.DeathException;
import robocode.exception.RobotException;
import robocode.exception.WinException;
import robocode.robotinterfaces.peer.IJuniorRobotPeer;
import robocode.robotinterfaces.peer.IStandardRobotPeer;
import robocode.util.Utils;

/** The part of a robot's peer that ends turns: the actions that every robot has. */
abstract class ActionPeer extends StatusPeer implements IStandardRobotPeer, IJuniorRobotPeer {
  /**
   * How often a robot may try to act after its round is over. One that catches the error this many
   * times is not going to end by itself.
   */
  private static final int MAX_REFUSALS = 100;

  final EventQueue events;
  final EventDispatcher dispatcher;

  /** The condition of a {@code waitFor} that has not returned, or null. */
  Condition awaited;

  /**
   * Set by a caller of {@code execute} that will call it again until this {@link WakeCondition}
   * ends.
   */
  int wakeCondition;

  private final EventDecoder decoder;
  private int lastBulletId;
  private int refusals;

  private boolean stopped;
  private double savedDistance;
  private double savedBodyTurn;
  private double savedGunTurn;
  private double savedRadarTurn;

  ActionPeer(RobotContext context) {
    super(context);
    events = new EventQueue(context);
    dispatcher = new EventDispatcher(context, events);
    decoder = new EventDecoder(context);
  }

  /**
   * Prepares a round. As in classic, a pending shot's cost, the amounts saved by a stop and an
   * awaited condition carry over.
   */
  final void startRound() {
    commands.startRound();
    events.startRound();
    dispatcher.startRound();
    decoder.startRound();
    readStatus();
    events.add(new StatusEvent(status), EventKind.STATUS);
    resetCallCounts();
    lastBulletId = 1 + 10_000 * context.index + 1_000_000 * status.getRoundNum();
    refusals = 0;
    stopped = true;
  }

  private void readStatus() {
    status = decoder.status();
    commands.read(context.block);
    events.setTime(status.getTime());
  }

  @Override
  public final void execute() {
    int until = wakeCondition;
    wakeCondition = WakeCondition.NEXT_TURN;
    if (!context.isOwnThread()) {
      throw new RobotException("Only a robot's own thread can take an action.");
    }
    if (dispatcher.isTestingCondition()) {
      throw new RobotException("A condition's test cannot take an action. Use onCustomEvent.");
    }
    resetCallCounts();
    if (awaited != null && awaited.test()) {
      awaited = null;
      commands.scan = true;
    }
    Meter.check();
    if (context.isStopped()) {
      throw context.stop();
    }
    if (refusals == 0) {
      context.send(commands);
    }
    if (!context.isAlive() || TurnBuffer.is(Header.HALTED)) {
      throw refusal();
    }
    if (until != WakeCondition.NEXT_TURN
        && awaited == null
        && refusals == 0
        && dispatcher.isIdle()) {
      context.sleepUntil(until);
    }
    context.sleep();
    readStatus();
    pendingEnergy = 0;
    pendingHeat = 0;
    if (!dispatcher.skipStatusBefore(decoder.onlyEventKind())) {
      events.add(new StatusEvent(status), EventKind.STATUS);
    }
    if (context.battle.paints) {
      dispatcher.addPaintEvent();
    }
    decoder.deliver(events, false);
    context.messages.receive(events);
    if (Inspection.DEBUGS) {
      Debugger.turnBegins(context);
    }
    dispatcher.dispatch();
  }

  /** Returns the error for a robot that tries to act although it is dead or the round is over. */
  private Error refusal() {
    context.refuse();
    if (++refusals > MAX_REFUSALS) {
      return context.stop();
    }
    if (!context.isAlive()) {
      return new DeathException();
    }
    return context.isWinner() ? new WinException() : new AbortedException();
  }

  /** Lets a turn pass for a robot whose {@code run} is over. Only the results still reach it. */
  final void sitOut() {
    context.send(commands);
    context.sleep();
    readStatus();
    decoder.deliver(events, true);
    context.messages.discard();
    dispatcher.forgetConditions();
  }

  @Override
  public final Bullet setFire(double asked) {
    setCall();
    if (Double.isNaN(asked)) {
      context.console.notice("A bullet's power cannot be NaN.");
      return null;
    }
    if (gunHeat() > 0 || energy() == 0) {
      return null;
    }
    double power =
        Math.min(energy(), Math.clamp(asked, Rules.MIN_BULLET_POWER, Rules.MAX_BULLET_POWER));
    double heading = status.getGunHeadingRadians();
    boolean assisted = false;
    if (!context.setup.advanced()
        && heading == status.getRadarHeadingRadians()
        && dispatcher.latest() instanceof ScannedRobotEvent scan
        && scan.getTime() == status.getTime()) {
      assisted = true;
      heading = Utils.normalAbsoluteAngle(status.getHeadingRadians() + scan.getBearingRadians());
    }
    int id = ++lastBulletId;
    Bullet bullet =
        new Bullet(heading, getX(), getY(), power, context.setup.name(), null, true, id);
    pendingEnergy += power;
    pendingHeat += Rules.getGunHeat(power);
    commands.shoot(power, id, assisted, heading);
    decoder.follow(bullet);
    return bullet;
  }

  @Override
  public final Bullet fire(double power) {
    Bullet bullet = setFire(power);
    execute();
    return bullet;
  }

  final void commandMove(double distance) {
    if (energy() != 0) {
      commands.distance = distance;
    }
  }

  final void commandBodyTurn(double radians) {
    if (energy() > 0) {
      commands.bodyTurn = radians;
    }
  }

  final void limitTurnRate(double rate) {
    commands.maxTurnRate = Math.min(Math.abs(rate), Rules.MAX_TURN_RATE_RADIANS);
  }

  final void limitVelocity(double velocity) {
    commands.maxVelocity = Math.min(Math.abs(velocity), Rules.MAX_VELOCITY);
  }

  @Override
  public final void move(double distance) {
    commandMove(distance);
    do {
      wakeCondition = WakeCondition.MOVED;
      execute();
    } while (getDistanceRemaining() != 0);
  }

  @Override
  public final void turnBody(double radians) {
    commandBodyTurn(radians);
    do {
      wakeCondition = WakeCondition.BODY_TURNED;
      execute();
    } while (getBodyTurnRemaining() != 0);
  }

  @Override
  public final void turnGun(double radians) {
    commands.gunTurn = radians;
    do {
      wakeCondition = WakeCondition.GUN_TURNED;
      execute();
    } while (getGunTurnRemaining() != 0);
  }

  @Override
  public final void turnRadar(double radians) {
    commands.radarTurn = radians;
    do {
      wakeCondition = WakeCondition.RADAR_TURNED;
      execute();
    } while (getRadarTurnRemaining() != 0);
  }

  @Override
  public final void turnAndMove(double distance, double radians) {
    if (distance == 0) {
      turnBody(radians);
    } else {
      Commands.Limits usual = commands.limits();
      follow(new Curve(distance, radians));
      commands.restore(usual);
    }
  }

  /** Drives along a curve, by changing the limits on speed and turn rate. */
  private void follow(Curve curve) {
    commandMove(curve.distance());
    commandBodyTurn(curve.radians());
    limitVelocity(curve.speed());
    for (long left = curve.duration(); left > 0; left--) {
      limitTurnRate(curve.turnRateAt(getVelocity()));
      execute();
    }
  }

  @Override
  public final void rescan() {
    // Inside the scan handler, a fresh scan starts that handler again.
    int priority = events.priority(EventKind.SCANNED_ROBOT);
    boolean inHandler = dispatcher.level() == priority;
    boolean marked = dispatcher.isInterruptible(priority);
    dispatcher.setInterruptible(priority, marked || inHandler);
    commands.scan = true;
    execute();
    if (inHandler) {
      dispatcher.setInterruptible(events.priority(EventKind.SCANNED_ROBOT), marked);
    }
  }

  final void commandStop(boolean overwrite) {
    if (overwrite || !stopped) {
      savedDistance = getDistanceRemaining();
      savedBodyTurn = getBodyTurnRemaining();
      savedGunTurn = getGunTurnRemaining();
      savedRadarTurn = getRadarTurnRemaining();
    }
    stopped = true;
    commandAmounts(0, 0, 0, 0);
  }

  final void commandResume() {
    if (stopped) {
      stopped = false;
      commandAmounts(savedDistance, savedBodyTurn, savedGunTurn, savedRadarTurn);
    }
  }

  private void commandAmounts(double distance, double body, double gun, double radar) {
    commands.distance = distance;
    commands.bodyTurn = body;
    commands.gunTurn = gun;
    commands.radarTurn = radar;
  }

  @Override
  public final void stop(boolean overwrite) {
    commandStop(overwrite);
    execute();
  }

  @Override
  public final void resume() {
    commandResume();
    execute();
  }

  @Override
  public final void setAdjustGunForBodyTurn(boolean adjust) {
    setCall();
    commands.gunForBody = adjust;
  }

  @Override
  public final void setAdjustRadarForGunTurn(boolean adjust) {
    setCall();
    commands.radarForGun = adjust;
    if (!commands.radarForBodyChosen) {
      commands.radarForBody = adjust;
    }
  }

  @Override
  public final void setAdjustRadarForBodyTurn(boolean adjust) {
    setCall();
    commands.radarForBody = adjust;
    commands.radarForBodyChosen = true;
  }
}
