package robocode;

/** Input from the mouse. */
public abstract class MouseEvent extends Event {
  private static final long serialVersionUID = 1L;
  private final java.awt.event.MouseEvent source;

  /** Wraps an event of the window system. */
  public MouseEvent(java.awt.event.MouseEvent source) {
    this.source = source;
  }

  /** Returns the window system's event. */
  public java.awt.event.MouseEvent getSourceEvent() {
    return source;
  }
}
