package shortcuts;

import java.lang.reflect.Field;
import robocode.Robot;

/** Steers by what reflection says of the fields of a class with state. */
public class Inspector extends Robot {
  static long history = 1;

  static class Seen implements java.io.Serializable {
    private static final long serialVersionUID = 1;
    static final double CHANCE = Math.random() + ++history;
    int own = 3;
  }

  enum Side {
    LEFT,
    RIGHT
  }

  private void turnByTheFirstSideAndSwapIt() throws IllegalAccessException {
    turnRight(9 * Side.values()[0].ordinal());
    for (Field field : Side.class.getDeclaredFields()) {
      field.setAccessible(true);
      if (field.get(null) instanceof Object[] constants) {
        constants[0] = Side.RIGHT;
      }
    }
  }

  @Override
  public void run() {
    try {
      turnByTheFirstSideAndSwapIt();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    for (Field field : Seen.class.getDeclaredFields()) {
      turnRight(("" + field).length() + field.getModifiers() + history);
      try {
        turnRight(
            ("" + field.get(field.getName().equals("own") ? new Seen() : null)).length() + history);
      } catch (IllegalAccessException isPrivate) {
        ahead(history);
      }
    }
  }
}
