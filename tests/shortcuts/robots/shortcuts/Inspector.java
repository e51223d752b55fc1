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

  @Override
  public void run() {
    for (Field field : Seen.class.getDeclaredFields()) {
      turnRight(field.getName().length() + field.getModifiers() + history);
      try {
        turnRight(field.getDouble(field.getName().equals("own") ? new Seen() : null) + history);
      } catch (IllegalAccessException isPrivate) {
        ahead(history);
      }
    }
  }
}
