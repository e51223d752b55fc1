package robocode.robotinterfaces;

/** A robot that plays by the beginners' rules. */
public interface IJuniorRobot extends IBasicRobot {}
