package robocode;

/** Holds when the robot has no distance left to drive. */
public class MoveCompleteCondition extends Condition {
  private AdvancedRobot robot;

  /** Watches the robot. */
  public MoveCompleteCondition(AdvancedRobot robot) {
    this.robot = robot;
  }

  /** Watches the robot, and raises events of the given priority. */
  public MoveCompleteCondition(AdvancedRobot robot, int priority) {
    this(robot);
    this.priority = priority;
  }

  @Override
  public boolean test() {
    return robot.getDistanceRemaining() == 0;
  }

  @Override
  public void cleanup() {
    robot = null;
  }
}
