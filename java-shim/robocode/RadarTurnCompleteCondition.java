package robocode;

/** Holds when the radar has finished turning. */
public class RadarTurnCompleteCondition extends Condition {
  private AdvancedRobot robot;

  /** Watches the robot. */
  public RadarTurnCompleteCondition(AdvancedRobot robot) {
    this.robot = robot;
  }

  /** Watches the robot, and raises events of the given priority. */
  public RadarTurnCompleteCondition(AdvancedRobot robot, int priority) {
    this(robot);
    this.priority = priority;
  }

  @Override
  public boolean test() {
    return robot.getRadarTurnRemaining() == 0;
  }

  @Override
  public void cleanup() {
    robot = null;
  }
}
