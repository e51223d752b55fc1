package jarena.host;

import jarena.paint.Sketch;
import jarena.paint.SketchGraphics;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** One robot's painting and debug properties, in a battle that collects them. */
final class Easel {
  private static final int MAX_PROPERTIES = 100;
  private static final int MAX_PROPERTY_LENGTH = 500;

  private final Seat seat;
  private final Sketch sketch = new Sketch();
  private final Graphics2D graphics = new SketchGraphics(sketch);

  /** The round's properties, as the engine has them. */
  private final Map<String, String> posted = new HashMap<>();

  private final Map<String, String> changes = new LinkedHashMap<>();
  private boolean warned;

  Easel(Seat seat) {
    this.seat = seat;
  }

  Graphics2D graphics() {
    return graphics;
  }

  void startRound() {
    posted.clear();
    warned = false;
  }

  /** A null or empty value removes the property. */
  void setProperty(String key, String value) {
    if (key != null && (changes.size() < MAX_PROPERTIES || changes.containsKey(shortened(key)))) {
      changes.put(shortened(key), value == null || value.isEmpty() ? null : shortened(value));
    }
  }

  private static String shortened(String text) {
    return text.substring(0, Math.min(text.length(), MAX_PROPERTY_LENGTH));
  }

  void endTurn() {
    if (sketch.isFull() && !warned) {
      warned = true;
      seat.console.notice("It painted over 64 KiB in one turn. The rest is dropped.");
    }
    String painting = sketch.finishTurn();
    if (painting != null) {
      seat.battle.mail.post(seat.index, "painting", painting);
    }
    // Each turn is drawn on a fresh screen, so a transform must not add up over the turns.
    graphics.setTransform(new AffineTransform());
    for (Map.Entry<String, String> change : changes.entrySet()) {
      post(change.getKey(), change.getValue());
    }
    changes.clear();
  }

  private void post(String key, String value) {
    String old = posted.get(key);
    if (Objects.equals(old, value) || (old == null && posted.size() == MAX_PROPERTIES)) {
      return;
    }
    if (value == null) {
      posted.remove(key);
    } else {
      posted.put(key, value);
    }
    String pair = "[" + Sketch.quote(key) + "," + Sketch.quote(value) + "]";
    seat.battle.mail.post(seat.index, "property", pair);
  }
}
