package jarena.host.turn;

import java.util.List;

/** The kinds of event, by number. The first twelve are numbered as in the turn buffer. */
final class EventKind {
  static final int NONE = -1;
  static final int SCANNED_ROBOT = 0;
  static final int HIT_BY_BULLET = 1;
  static final int BULLET_HIT = 2;
  static final int BULLET_MISSED = 3;
  static final int BULLET_HIT_BULLET = 4;
  static final int HIT_WALL = 5;
  static final int HIT_ROBOT = 6;
  static final int ROBOT_DEATH = 7;
  static final int DEATH = 8;
  static final int WIN = 9;
  static final int ROUND_ENDED = 10;
  static final int BATTLE_ENDED = 11;
  static final int SKIPPED_TURN = 12;
  static final int STATUS = 13;
  static final int MESSAGE = 14;
  static final int PAINT = 15;

  private record Kind(String name, int priority) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("ScannedRobotEvent", 10),
          new Kind("HitByBulletEvent", 20),
          new Kind("BulletHitEvent", 50),
          new Kind("BulletMissedEvent", 60),
          new Kind("BulletHitBulletEvent", 55),
          new Kind("HitWallEvent", 30),
          new Kind("HitRobotEvent", 40),
          new Kind("RobotDeathEvent", 70),
          new Kind("DeathEvent", -1),
          new Kind("WinEvent", 100),
          new Kind("RoundEndedEvent", 110),
          new Kind("BattleEndedEvent", 100),
          new Kind("SkippedTurnEvent", 100),
          new Kind("StatusEvent", 99),
          new Kind("MessageEvent", 75),
          new Kind("PaintEvent", 5),
          // A custom event takes its condition's priority, and classic reports 0 for the class.
          new Kind("CustomEvent", 0),
          new Kind("KeyPressedEvent", 98),
          new Kind("KeyReleasedEvent", 98),
          new Kind("KeyTypedEvent", 98),
          new Kind("MouseClickedEvent", 98),
          new Kind("MouseDraggedEvent", 98),
          new Kind("MouseEnteredEvent", 98),
          new Kind("MouseExitedEvent", 98),
          new Kind("MouseMovedEvent", 98),
          new Kind("MousePressedEvent", 98),
          new Kind("MouseReleasedEvent", 98),
          new Kind("MouseWheelMovedEvent", 98));

  private EventKind() {}

  static int[] defaultPriorities() {
    int[] priorities = new int[KINDS.size()];
    for (int kind = 0; kind < priorities.length; kind++) {
      priorities[kind] = KINDS.get(kind).priority;
    }
    return priorities;
  }

  /** Tells whether such events never expire and have a fixed priority. */
  static boolean isCritical(int kind) {
    return kind >= DEATH && kind <= SKIPPED_TURN;
  }

  /** Returns the kind with this simple or full class name, or -1. */
  static int named(String className) {
    String prefix = "robocode.";
    String name = className.startsWith(prefix) ? className.substring(prefix.length()) : className;
    for (int kind = 0; kind < KINDS.size(); kind++) {
      if (KINDS.get(kind).name.equals(name)) {
        return kind;
      }
    }
    return -1;
  }
}
