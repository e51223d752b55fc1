package robocode.robotinterfaces;

/** Handlers for the keyboard and the mouse. */
public interface IInteractiveEvents {
  /** Called when a key goes down. */
  void onKeyPressed(java.awt.event.KeyEvent event);

  /** Called when a key comes up. */
  void onKeyReleased(java.awt.event.KeyEvent event);

  /** Called when a character is typed. */
  void onKeyTyped(java.awt.event.KeyEvent event);

  /** Called when a mouse button is clicked. */
  void onMouseClicked(java.awt.event.MouseEvent event);

  /** Called when the pointer enters the field. */
  void onMouseEntered(java.awt.event.MouseEvent event);

  /** Called when the pointer leaves the field. */
  void onMouseExited(java.awt.event.MouseEvent event);

  /** Called when a mouse button goes down. */
  void onMousePressed(java.awt.event.MouseEvent event);

  /** Called when a mouse button comes up. */
  void onMouseReleased(java.awt.event.MouseEvent event);

  /** Called when the pointer moves. */
  void onMouseMoved(java.awt.event.MouseEvent event);

  /** Called when the pointer moves with a button held. */
  void onMouseDragged(java.awt.event.MouseEvent event);

  /** Called when the mouse wheel turns. */
  void onMouseWheelMoved(java.awt.event.MouseWheelEvent event);
}
