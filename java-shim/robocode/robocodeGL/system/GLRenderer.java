package robocode.robocodeGL.system;

import robocode.robocodeGL.RenderElement;

/** The renderer of the RobocodeGL drawing add-on. As in classic, it links and does nothing. */
public class GLRenderer {
  public GLRenderer() {}

  public void addRenderElement(RenderElement element) {}

  public static GLRenderer getInstance() {
    return new GLRenderer();
  }
}
