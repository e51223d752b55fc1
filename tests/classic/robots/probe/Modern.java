package probe;

import java.util.function.Supplier;

/** Uses language features that old class-file readers choke on, and asks for a variable. */
public class Modern extends Probe {
  private record Place(double x, double y) {}

  @Override
  public void run() {
    Supplier<Object> here = () -> new Place(getX(), getY());
    if (here.get() instanceof Place place) {
      note("at " + place);
    }
    note(System.getenv("A_VARIABLE_THAT_NOBODY_SETS"));
  }
}
