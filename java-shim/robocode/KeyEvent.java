package robocode;

/** Input from the keyboard. */
public abstract class KeyEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final java.awt.event.KeyEvent source;

  /** Wraps an event of the window system. */
  public KeyEvent(java.awt.event.KeyEvent source) {
    this.source = source;
  }

  /** Returns the window system's event. */
  public java.awt.event.KeyEvent getSourceEvent() {
    return source;
  }
}
