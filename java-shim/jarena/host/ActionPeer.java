package jarena.host;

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
  /** A robot that ignores this many refusals is not going to end by itself. */
  private static final int MAX_REFUSALS = 100;

  final EventQueue events;
  Condition awaited;

  /** Set by a caller of {@code execute} that will call it again until this {@link Doze} ends. */
  int dozeUntil;

  private final News news;
  private int lastBulletId;
  private int refusals;

  private boolean stopped;
  private double savedDistance;
  private double savedBodyTurn;
  private double savedGunTurn;
  private double savedRadarTurn;

  ActionPeer(Seat seat) {
    super(seat);
    events = new EventQueue(seat);
    news = new News(seat);
  }

  /** Like classic, this keeps a pending shot's cost, the saved amounts and an awaited condition. */
  final void startRound() {
    orders.startRound();
    events.startRound();
    news.startRound();
    readStatus();
    events.add(new StatusEvent(status), EventKind.STATUS);
    resetCallCounts();
    lastBulletId = 1 + 10_000 * seat.index + 1_000_000 * status.getRoundNum();
    refusals = 0;
    stopped = true;
  }

  private void readStatus() {
    status = news.status();
    orders.read(seat.block);
    events.setTime(status.getTime());
  }

  @Override
  public final void execute() {
    int until = dozeUntil;
    dozeUntil = Doze.NEXT_TURN;
    if (!seat.isOwnThread()) {
      throw new RobotException("Only a robot's own thread can take an action.");
    }
    if (events.isTestingCondition()) {
      throw new RobotException("A condition's test cannot take an action. Use onCustomEvent.");
    }
    resetCallCounts();
    if (awaited != null && awaited.test()) {
      awaited = null;
      orders.scan = true;
    }
    if (seat.isStopped()) {
      throw seat.stop();
    }
    if (refusals == 0) {
      seat.send(orders);
    }
    if (!seat.isAlive() || TurnBuffer.is(TurnBuffer.HALTED)) {
      throw refusal();
    }
    if (until != Doze.NEXT_TURN && awaited == null && refusals == 0 && events.isIdle()) {
      seat.doze(until);
    }
    seat.sleep();
    readStatus();
    pendingEnergy = 0;
    pendingHeat = 0;
    if (!events.passStatusBefore(news.loneEvent())) {
      events.add(new StatusEvent(status), EventKind.STATUS);
    }
    if (seat.easel != null) {
      events.addPaintEvent();
    }
    news.deliver(events, false);
    seat.radio.receive(events);
    events.process();
  }

  private Error refusal() {
    seat.refuse();
    if (++refusals > MAX_REFUSALS) {
      return seat.stop();
    }
    if (!seat.isAlive()) {
      return new DeathException();
    }
    return seat.isWinner() ? new WinException() : new AbortedException();
  }

  /** Lets a turn pass for a robot whose {@code run} is over. Only the results still reach it. */
  final void sitOut() {
    seat.send(orders);
    seat.sleep();
    readStatus();
    news.deliver(events, true);
    seat.radio.discard();
    events.forgetConditions();
  }

  @Override
  public final Bullet setFire(double asked) {
    setCall();
    if (Double.isNaN(asked)) {
      seat.console.notice("A bullet's power cannot be NaN.");
      return null;
    }
    if (gunHeat() > 0 || energy() == 0) {
      return null;
    }
    double power =
        Math.min(energy(), Math.clamp(asked, Rules.MIN_BULLET_POWER, Rules.MAX_BULLET_POWER));
    double heading = status.getGunHeadingRadians();
    boolean assisted = false;
    if (!seat.entry.advanced()
        && heading == status.getRadarHeadingRadians()
        && events.latest() instanceof ScannedRobotEvent scan
        && scan.getTime() == status.getTime()) {
      assisted = true;
      heading = Utils.normalAbsoluteAngle(status.getHeadingRadians() + scan.getBearingRadians());
    }
    int id = ++lastBulletId;
    Bullet bullet = new Bullet(heading, getX(), getY(), power, seat.entry.name(), null, true, id);
    pendingEnergy += power;
    pendingHeat += Rules.getGunHeat(power);
    orders.shoot(power, id, assisted, heading);
    news.follow(bullet);
    return bullet;
  }

  @Override
  public final Bullet fire(double power) {
    Bullet bullet = setFire(power);
    execute();
    return bullet;
  }

  final void orderMove(double distance) {
    if (energy() != 0) {
      orders.distance = distance;
    }
  }

  final void orderBodyTurn(double radians) {
    if (energy() > 0) {
      orders.bodyTurn = radians;
    }
  }

  final void limitTurnRate(double rate) {
    orders.maxTurnRate = Math.min(Math.abs(rate), Rules.MAX_TURN_RATE_RADIANS);
  }

  final void limitVelocity(double velocity) {
    orders.maxVelocity = Math.min(Math.abs(velocity), Rules.MAX_VELOCITY);
  }

  @Override
  public final void move(double distance) {
    orderMove(distance);
    do {
      dozeUntil = Doze.MOVED;
      execute();
    } while (getDistanceRemaining() != 0);
  }

  @Override
  public final void turnBody(double radians) {
    orderBodyTurn(radians);
    do {
      dozeUntil = Doze.BODY_TURNED;
      execute();
    } while (getBodyTurnRemaining() != 0);
  }

  @Override
  public final void turnGun(double radians) {
    orders.gunTurn = radians;
    do {
      dozeUntil = Doze.GUN_TURNED;
      execute();
    } while (getGunTurnRemaining() != 0);
  }

  @Override
  public final void turnRadar(double radians) {
    orders.radarTurn = radians;
    do {
      dozeUntil = Doze.RADAR_TURNED;
      execute();
    } while (getRadarTurnRemaining() != 0);
  }

  @Override
  public final void turnAndMove(double distance, double radians) {
    if (distance == 0) {
      turnBody(radians);
      return;
    }
    double usualVelocity = orders.maxVelocity;
    double usualTurnRate = orders.maxTurnRate;
    Curve curve = Curve.of(distance, radians);
    limitVelocity(curve.speed());
    orderMove(distance);
    orderBodyTurn(radians);
    for (long left = curve.turns(); left > 0; left--) {
      limitTurnRate(getVelocity() * radians / Math.abs(distance));
      execute();
    }
    limitVelocity(usualVelocity);
    limitTurnRate(usualTurnRate);
  }

  @Override
  public final void rescan() {
    // Inside the scan handler, a fresh scan starts that handler again.
    int priority = events.priority(EventKind.SCANNED_ROBOT);
    boolean inHandler = events.handling() == priority;
    boolean marked = events.isInterruptible(priority);
    events.mark(priority, marked || inHandler);
    orders.scan = true;
    execute();
    if (inHandler) {
      events.mark(events.priority(EventKind.SCANNED_ROBOT), marked);
    }
  }

  final void orderStop(boolean overwrite) {
    if (overwrite || !stopped) {
      savedDistance = getDistanceRemaining();
      savedBodyTurn = getBodyTurnRemaining();
      savedGunTurn = getGunTurnRemaining();
      savedRadarTurn = getRadarTurnRemaining();
    }
    stopped = true;
    orderAmounts(0, 0, 0, 0);
  }

  final void orderResume() {
    if (stopped) {
      stopped = false;
      orderAmounts(savedDistance, savedBodyTurn, savedGunTurn, savedRadarTurn);
    }
  }

  private void orderAmounts(double distance, double body, double gun, double radar) {
    orders.distance = distance;
    orders.bodyTurn = body;
    orders.gunTurn = gun;
    orders.radarTurn = radar;
  }

  @Override
  public final void stop(boolean overwrite) {
    orderStop(overwrite);
    execute();
  }

  @Override
  public final void resume() {
    orderResume();
    execute();
  }

  @Override
  public final void setAdjustGunForBodyTurn(boolean adjust) {
    setCall();
    orders.gunForBody = adjust;
  }

  @Override
  public final void setAdjustRadarForGunTurn(boolean adjust) {
    setCall();
    orders.radarForGun = adjust;
    if (!orders.radarForBodyChosen) {
      orders.radarForBody = adjust;
    }
  }

  @Override
  public final void setAdjustRadarForBodyTurn(boolean adjust) {
    setCall();
    orders.radarForBody = adjust;
    orders.radarForBodyChosen = true;
  }
}
