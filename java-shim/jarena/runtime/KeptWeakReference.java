package jarena.runtime;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/** Takes the place of {@code WeakReference}, so that no robot sees when garbage is collected. */
public class KeptWeakReference<T> extends WeakReference<T> {
  @SuppressWarnings("unused")
  private final T kept;

  /** Makes a reference that only the robot can clear. */
  public KeptWeakReference(T referent) {
    this(referent, null);
  }

  /** Makes a reference that only the robot can clear or enqueue. */
  public KeptWeakReference(T referent, ReferenceQueue<? super T> queue) {
    super(referent, queue);
    kept = referent;
  }
}
