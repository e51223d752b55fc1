package probe;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import robocode.Condition;
import robocode.TeamRobot;

/** A robot that can report what it observes, with the turn. */
public abstract class Probe extends TeamRobot {
  void note(Object... values) {
    StringJoiner line = new StringJoiner(" ");
    for (Object value : values) {
      line.add(String.valueOf(value));
    }
    Log.say(getTime() + ":", line);
  }

  void idle(int turns) {
    for (int i = 0; i < turns; i++) {
      execute();
    }
  }

  void coolGun() {
    while (getGunHeat() > 0) {
      execute();
    }
  }

  /** Reports one value after each of the next turns, on one line. */
  void watch(String label, int turns, DoubleSupplier value) {
    List<Double> values = new ArrayList<>();
    for (int i = 0; i < turns; i++) {
      execute();
      values.add(value.getAsDouble());
    }
    note(label, values);
  }

  static Condition when(String name, int priority, BooleanSupplier test) {
    return new Condition(name, priority) {
      @Override
      public boolean test() {
        return test.getAsBoolean();
      }
    };
  }
}
