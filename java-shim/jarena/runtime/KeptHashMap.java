package jarena.runtime;

import java.util.HashMap;
import java.util.Map;

/** Takes the place of {@code WeakHashMap}, so that no robot sees when garbage is collected. */
public class KeptHashMap<K, V> extends HashMap<K, V> {
  private static final long serialVersionUID = 1L;

  /** Makes an empty map. */
  public KeptHashMap() {}

  /** Makes an empty map. */
  public KeptHashMap(int capacity) {
    super(capacity);
  }

  /** Makes an empty map. */
  public KeptHashMap(int capacity, float loadFactor) {
    super(capacity, loadFactor);
  }

  /** Makes a copy of a map. */
  public KeptHashMap(Map<? extends K, ? extends V> entries) {
    super(entries);
  }
}
