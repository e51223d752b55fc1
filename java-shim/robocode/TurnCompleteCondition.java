package robocode;

/** Holds when the body has finished turning. */
public class TurnCompleteCondition extends Condition {
  private AdvancedRobot robot;

  /** Watches the robot. */
  public TurnCompleteCondition(AdvancedRobot robot) {
    this.robot = robot;
  }

  /** Watches the robot, and raises events of the given priority. */
  public TurnCompleteCondition(AdvancedRobot robot, int priority) {
    this(robot);
    this.priority = priority;
  }

  @Override
  public boolean test() {
    return robot.getTurnRemaining() == 0;
  }

  @Override
  public void cleanup() {
    robot = null;
  }
}
