package robocode;

/** Classic's launcher, which some robots mention in a main method of their own. */
public class Robocode {
  /** Makes a launcher. */
  public Robocode() {}

  /** Does nothing: a robot cannot start a game. */
  public static void main(String[] args) {}
}
