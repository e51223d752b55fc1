package again;

import java.util.ArrayList;
import java.util.List;

/** Counts how deep a recursion inside the JDK gets. */
public class Nester extends Witness {
  private int depth;

  @Override
  void look() throws Exception {
    List<Object> circle = new ArrayList<>();
    circle.add(
        new Object() {
          @Override
          public int hashCode() {
            return depth++;
          }

          @Override
          public boolean equals(Object other) {
            return false;
          }
        });
    circle.add(circle);
    try {
      circle.hashCode();
    } catch (StackOverflowError e) {
      say("depth", depth);
    }
  }
}
