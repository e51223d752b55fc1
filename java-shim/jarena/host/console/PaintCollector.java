package jarena.host.console;

import jarena.host.RobotContext;
import jarena.paint.PaintBuffer;
import jarena.paint.RecordingGraphics;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** One robot's painting and debug properties, in a battle that collects them. */
public final class PaintCollector {
  private static final int MAX_PROPERTIES = 100;
  private static final int MAX_PROPERTY_LENGTH = 500;

  private final RobotContext context;
  private final PaintBuffer buffer = new PaintBuffer();
  private final Graphics2D graphics = new RecordingGraphics(buffer);

  /** The round's properties, as the engine has them. */
  private final Map<String, String> posted = new HashMap<>();

  private final Map<String, String> changes = new LinkedHashMap<>();
  private boolean warned;

  public PaintCollector(RobotContext context) {
    this.context = context;
  }

  public Graphics2D graphics() {
    return graphics;
  }

  public void startRound() {
    posted.clear();
    warned = false;
  }

  /** A null or empty value removes the property. */
  public void setProperty(String key, String value) {
    if (key != null && (changes.size() < MAX_PROPERTIES || changes.containsKey(shortened(key)))) {
      changes.put(shortened(key), value == null || value.isEmpty() ? null : shortened(value));
    }
  }

  private static String shortened(String text) {
    return text.substring(0, Math.min(text.length(), MAX_PROPERTY_LENGTH));
  }

  public void endTurn() {
    if (buffer.isFull() && !warned) {
      warned = true;
      context.console.notice("It painted over 64 KiB in one turn. The rest is dropped.");
    }
    String painting = buffer.finishTurn();
    if (painting != null) {
      context.battle.outbox.post(context.index, "painting", painting);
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
    String pair = "[" + PaintBuffer.quote(key) + "," + PaintBuffer.quote(value) + "]";
    context.battle.outbox.post(context.index, "property", pair);
  }
}
