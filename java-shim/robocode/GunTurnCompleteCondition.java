package robocode;

/** Holds when the gun has finished turning. */
public class GunTurnCompleteCondition extends Condition {
  private AdvancedRobot robot;

  /** Watches the robot. */
  public GunTurnCompleteCondition(AdvancedRobot robot) {
    this.robot = robot;
  }

  /** Watches the robot, and raises events of the given priority. */
  public GunTurnCompleteCondition(AdvancedRobot robot, int priority) {
    this(robot);
    this.priority = priority;
  }

  @Override
  public boolean test() {
    return robot.getGunTurnRemaining() == 0;
  }

  @Override
  public final void cleanup() {
    robot = null;
  }
}
