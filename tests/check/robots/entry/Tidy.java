package entry;

import java.util.ArrayList;
import robocode.TeamRobot;

/** Does nothing wrong, in code that uses much of the class-file format. */
public class Tidy extends TeamRobot {
  sealed interface Move permits Side, Halt {}

  enum Side implements Move {
    LEFT,
    RIGHT
  }

  record Halt() implements Move {}

  private static int angle(Move move) {
    return switch (move) {
      case Side.LEFT -> -90;
      case Side.RIGHT -> 90;
      case Halt halt -> 0;
    };
  }

  @Override
  public void run() {
    var moves = new ArrayList<Move>();
    moves.add(Side.LEFT);
    moves.parallelStream().forEach(move -> turnRight(angle(move) * Math.random()));
    out.println(new java.net.ConnectException().getMessage() + Runtime.getRuntime().maxMemory());
    out.println(getDataFile("notes").exists());
  }
}
