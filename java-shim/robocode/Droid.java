package robocode;

/** Marks a robot that has no radar and 20 more energy. */
public interface Droid {}
