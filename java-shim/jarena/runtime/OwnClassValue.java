package jarena.runtime;

import java.util.HashMap;
import java.util.Map;

/** Takes the place of {@code ClassValue}, which keeps its values in classes that robots share. */
public abstract class OwnClassValue<T> {
  private final Map<Class<?>, T> values = new HashMap<>();

  /** Makes one without values. */
  protected OwnClassValue() {}

  /** Returns the value for a class that has none yet. */
  protected abstract T computeValue(Class<?> type);

  /** Returns a class's value. */
  public T get(Class<?> type) {
    if (!values.containsKey(type)) {
      values.putIfAbsent(type, computeValue(type));
    }
    return values.get(type);
  }

  /** Forgets a class's value. */
  public void remove(Class<?> type) {
    values.remove(type);
  }
}
