package jarena.runtime;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;

/** Takes the place of {@code SoftReference}, so that no robot sees when garbage is collected. */
public class KeptSoftReference<T> extends SoftReference<T> {
  @SuppressWarnings("unused")
  private final T kept;

  /** Makes a reference that only the robot can clear. */
  public KeptSoftReference(T referent) {
    this(referent, null);
  }

  /** Makes a reference that only the robot can clear or enqueue. */
  public KeptSoftReference(T referent, ReferenceQueue<? super T> queue) {
    super(referent, queue);
    kept = referent;
  }
}
