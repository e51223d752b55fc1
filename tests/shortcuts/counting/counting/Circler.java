package counting;

import java.util.Objects;
import java.util.stream.Stream;
import robocode.Robot;

/** Recurses in another way in each round, and no method names itself. */
public class Circler extends Robot {
  interface Step {
    void take();
  }

  interface Stride {
    void take(int length);
  }

  static class Unrelated {
    public void take() {
      ((Step) this).take();
    }

    public int compareTo(Object other) {
      return compare((Comparable<?>) this);
    }
  }

  static final class Heir extends Unrelated implements Step, Comparable<Object> {}

  static class Parent {
    void start() {
      goOn();
    }

    void goOn() {}
  }

  static final class Child extends Parent {
    @Override
    void goOn() {
      super.start();
    }
  }

  static final class Hashed {
    @Override
    public int hashCode() {
      return Objects.hashCode(this);
    }

    @Override
    public boolean equals(Object other) {
      return false;
    }
  }

  private static final Stride STRIDE = length -> stride(length);

  private static void stride(int length) {
    STRIDE.take(length);
  }

  private static int size() {
    return 1 + below();
  }

  private static int below() {
    return sizes();
  }

  private static int sizes() {
    return Stream.of(1).flatMap(Stream::of).map(it -> it).mapToInt(it -> size()).sum();
  }

  private static int compare(Comparable<?> thing) {
    return thing.compareTo(null);
  }

  @Override
  public void run() {
    switch (getRoundNum()) {
      case 0 -> new Heir().take();
      case 1 -> compare(new Heir());
      case 2 -> new Child().start();
      case 3 -> new Hashed().hashCode();
      case 4 -> size();
      default -> stride(1);
    }
  }
}
