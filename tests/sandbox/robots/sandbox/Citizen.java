package sandbox;

import java.io.File;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.logging.Logger;
import robocode.RobocodeFileWriter;

/** Does what honest robots do close to the sandbox. */
public class Citizen extends Tryer {
  private int secret = 7;

  private record Point(int x, int y) implements Serializable {}

  private enum Side {
    LEFT
  }

  interface Deletable {
    boolean delete();
  }

  /** Rewriting gives this class a public method, which would change its default number. */
  @SuppressWarnings("serial")
  static final class Saved extends File implements Deletable {
    static final List<String> NAMES = new ArrayList<>();
    int count;

    Saved() {
      super("saved");
    }
  }

  @Override
  public void run() {
    ask("data", this::useData);
    ask("neighbour", () -> new File(getDataDirectory().getParentFile(), "Other.data").exists());
    ask("resource", () -> new Scanner(getClass().getResourceAsStream("note.txt")).next());
    ask("own field", this::ownField);
    ask("own method", () -> Citizen.class.getDeclaredMethod("ownField").invoke(this));
    ask("api method", () -> getClass().getMethod("getOthers").invoke(this));
    ask("own class", () -> Class.forName("sandbox.Citizen") == getClass());
    ask("saved objects", () -> Intruder.copy(new ArrayList<>(List.of(new Point(1, 2)))));
    ask("serial version", () -> ObjectStreamClass.lookup(Saved.class).getSerialVersionUID());
    ask("patterns", () -> describe(Side.LEFT));
    ask("environment", () -> System.getenv());
    ask("environment by reflection", () -> System.class.getMethod("getenv").invoke(null));
    ask("input", () -> System.in.read());
    ask("properties", () -> System.getProperties().put("sandbox", "down"));
    ask("property", () -> System.getProperty("sandbox"));
    ask("logger", () -> Logger.getLogger("shared").getFilter());
    Logger.getLogger("shared").setFilter(entry -> true);
    DoubleSupplier draw = Math::random;
    Supplier<Random> fresh = Random::new;
    ask("draw by reference", () -> draw.getAsDouble());
    ask("draw by reflection", () -> Math.class.getMethod("random").invoke(null));
    ask("stream by reference", () -> fresh.get().nextInt());
    ask("stream by reflection", () -> Random.class.getConstructor().newInstance().nextInt());
  }

  private Object useData() throws Exception {
    File first = getDataFile("first");
    try (RobocodeFileWriter writer = new RobocodeFileWriter(first)) {
      writer.write("kept");
    }
    File second = new File(getDataDirectory(), "second");
    return first.renameTo(second) + " " + Files.readString(second.toPath()) + " " + second.delete();
  }

  private Object ownField() throws Exception {
    Field field = Citizen.class.getDeclaredField("secret");
    field.setAccessible(true);
    return field.get(this);
  }

  private static String describe(Object value) {
    return switch (value) {
      case Side side -> "left";
      case Point(int x, int y) -> x + "," + y;
      default -> "other";
    };
  }
}
