package trial;

/** Stands by. */
public class Mate extends robocode.TeamRobot {}
