package jarena.host.turn;

import static jarena.host.turn.TurnBuffer.get;
import static jarena.host.turn.TurnBuffer.whole;

import jarena.bridge.ApiAccess;
import jarena.bridge.Bridge;
import jarena.host.RobotContext;
import jarena.host.turn.TurnLayout.Block;
import jarena.host.turn.TurnLayout.Header;
import java.util.ArrayList;
import java.util.List;
import robocode.BattleEndedEvent;
import robocode.BattleResults;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.RobotStatus;
import robocode.RoundEndedEvent;
import robocode.ScannedRobotEvent;
import robocode.WinEvent;

/** Turns one robot's part of the turn buffer into the objects of the API. */
final class EventDecoder {
  private static final ApiAccess API = Bridge.api();

  private final RobotContext context;

  /** The bullets handed to the robot that are still in flight. */
  private final List<Bullet> fired = new ArrayList<>();

  private int at;

  EventDecoder(RobotContext context) {
    this.context = context;
  }

  void startRound() {
    fired.clear();
  }

  /** Keeps a bullet that the robot has fired up to date until it is gone. */
  void follow(Bullet bullet) {
    fired.add(bullet);
  }

  RobotStatus status() {
    int block = context.block;
    return API.status(
        get(block + Block.ENERGY),
        get(block + Block.X),
        get(block + Block.Y),
        get(block + Block.HEADING),
        get(block + Block.GUN_HEADING),
        get(block + Block.RADAR_HEADING),
        get(block + Block.VELOCITY),
        get(block + Block.BODY_TURN),
        get(block + Block.RADAR_TURN),
        get(block + Block.GUN_TURN),
        get(block + Block.DISTANCE),
        get(block + Block.GUN_HEAT),
        whole(block + Block.OTHERS),
        whole(Header.SENTRIES),
        whole(Header.ROUND),
        context.battle.rounds,
        whole(Header.TURN));
  }

  /**
   * Returns the kind of the turn's only event, or {@code NONE} if it has none. For several events
   * or a critical one it returns {@code STATUS}, before which no status can be skipped.
   */
  int onlyEventKind() {
    int count = whole(context.block + Block.EVENT_COUNT);
    int kind = count == 0 ? EventKind.NONE : whole(whole(context.block + Block.EVENTS_START));
    return count > 1 || EventKind.isCritical(kind) ? EventKind.STATUS : kind;
  }

  /** Queues the turn's events and updates the robot's bullets, or only queues the results. */
  void deliver(EventQueue queue, boolean onlyResults) {
    at = whole(context.block + Block.EVENTS_START);
    for (int left = whole(context.block + Block.EVENT_COUNT); left > 0; left--) {
      int kind = (int) next();
      Event event = kind == EventKind.SCANNED_ROBOT ? scan() : otherEvent(kind);
      if (!onlyResults || kind == EventKind.BATTLE_ENDED) {
        queue.add(event, kind);
      }
    }
    if (!onlyResults) {
      for (int left = whole(context.block + Block.BULLET_UPDATE_COUNT); left > 0; left--) {
        update((int) next(), next(), next(), name(), next() != 0);
      }
    }
  }

  private double next() {
    return get(at++);
  }

  private String name() {
    int name = (int) next();
    return name < 0 ? null : context.battle.names[name];
  }

  private Event scan() {
    int name = (int) next();
    boolean sentry = context.battle.contexts[name / 2].setup.sentry();
    return new ScannedRobotEvent(
        context.battle.names[name], next(), next(), next(), next(), next(), sentry);
  }

  private Event otherEvent(int kind) {
    return switch (kind) {
      case EventKind.HIT_BY_BULLET -> new HitByBulletEvent(next(), bullet());
      case EventKind.BULLET_HIT -> new BulletHitEvent(name(), next(), bullet());
      case EventKind.BULLET_MISSED -> new BulletMissedEvent(bullet());
      case EventKind.BULLET_HIT_BULLET -> new BulletHitBulletEvent(bullet(), bullet());
      case EventKind.HIT_WALL -> new HitWallEvent(next());
      case EventKind.HIT_ROBOT -> new HitRobotEvent(name(), next(), next(), next() != 0);
      case EventKind.ROBOT_DEATH -> new RobotDeathEvent(name());
      case EventKind.DEATH -> new DeathEvent();
      case EventKind.WIN -> new WinEvent();
      case EventKind.ROUND_ENDED ->
          new RoundEndedEvent(whole(Header.ROUND), whole(Header.TURN), (int) next());
      case EventKind.BATTLE_ENDED -> new BattleEndedEvent(false, results());
      default -> throw new IllegalStateException("unknown kind of event " + kind);
    };
  }

  private Bullet bullet() {
    return new Bullet(next(), next(), next(), next(), name(), name(), false, (int) next());
  }

  private BattleResults results() {
    return new BattleResults(
        context.setup.sideName(),
        (int) next(),
        next(),
        next(),
        next(),
        next(),
        next(),
        next(),
        next(),
        (int) next(),
        (int) next(),
        (int) next());
  }

  private void update(int id, double x, double y, String victim, boolean active) {
    for (int i = 0; i < fired.size(); i++) {
      Bullet bullet = fired.get(i);
      // A bullet's hash is its id.
      if (bullet.hashCode() == id) {
        API.update(bullet, x, y, victim, active);
        if (!active) {
          fired.remove(i);
        }
        return;
      }
    }
  }
}
