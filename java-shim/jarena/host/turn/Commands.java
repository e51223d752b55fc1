package jarena.host.turn;

import static jarena.host.turn.TurnBuffer.get;
import static jarena.host.turn.TurnBuffer.put;

import robocode.Rules;

/** A robot's own copy of its commands. Angles are in radians. */
public final class Commands {
  static final int NAVY = 0xFF29298C;
  static final int BLUE = 0xFF0000FF;
  static final int WHITE = 0xFFFFFFFF;

  double distance;
  double bodyTurn;
  double gunTurn;
  double radarTurn;
  double maxVelocity;
  double maxTurnRate;
  boolean gunForBody;
  boolean radarForGun;
  boolean radarForBody;
  boolean radarForBodyChosen;
  boolean scan;
  int bodyColor = NAVY;
  int gunColor = NAVY;
  int radarColor = NAVY;
  int scanColor = BLUE;
  int bulletColor = WHITE;

  private int shot;
  private double power;
  private int bulletId;
  private double assist;

  /** Returns to the defaults, but for the colours. */
  void startRound() {
    maxVelocity = Rules.MAX_VELOCITY;
    maxTurnRate = Rules.MAX_TURN_RATE_RADIANS;
    gunForBody = false;
    radarForGun = false;
    radarForBody = false;
    radarForBodyChosen = false;
  }

  /** The limits on a robot's speed and on its body's turn rate. */
  record Limits(double velocity, double turnRate) {}

  Limits limits() {
    return new Limits(maxVelocity, maxTurnRate);
  }

  void restore(Limits limits) {
    maxVelocity = limits.velocity;
    maxTurnRate = limits.turnRate;
  }

  void shoot(double power, int bulletId, boolean assisted, double heading) {
    shot = TurnBuffer.SHOT | (assisted ? TurnBuffer.ASSISTED : 0);
    this.power = power;
    this.bulletId = bulletId;
    assist = heading;
  }

  /** Takes what the engine has left of the orders after a turn. */
  void read(int block) {
    distance = get(block + TurnBuffer.DISTANCE);
    bodyTurn = get(block + TurnBuffer.BODY_TURN);
    gunTurn = get(block + TurnBuffer.GUN_TURN);
    radarTurn = get(block + TurnBuffer.RADAR_TURN);
    scan = false;
    shot = 0;
  }

  /** Writes the numbers of a reply, and returns its flags. */
  public int write(int reply) {
    put(reply + 1, distance);
    put(reply + 2, bodyTurn);
    put(reply + 3, gunTurn);
    put(reply + 4, radarTurn);
    put(reply + 5, maxVelocity);
    put(reply + 6, maxTurnRate);
    put(reply + 7, power);
    put(reply + 8, bulletId);
    put(reply + 9, assist);
    put(reply + 10, bodyColor);
    put(reply + 11, gunColor);
    put(reply + 12, radarColor);
    put(reply + 13, scanColor);
    put(reply + 14, bulletColor);
    return TurnBuffer.SENT
        | shot
        | (gunForBody ? TurnBuffer.GUN_FOR_BODY : 0)
        | (radarForGun ? TurnBuffer.RADAR_FOR_GUN : 0)
        | (radarForBody ? TurnBuffer.RADAR_FOR_BODY : 0)
        | (scan ? TurnBuffer.SCAN : 0);
  }

  /** Takes the drive and the body's turn out of a reply. */
  public static void immobilise(int reply) {
    put(reply + 1, 0);
    put(reply + 2, 0);
  }
}
