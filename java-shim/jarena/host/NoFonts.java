package jarena.host;

import jarena.runtime.Guard;
import java.awt.Font;
import java.io.File;
import jdk.internal.misc.Unsafe;
import sun.font.Font2D;
import sun.font.Font2DHandle;
import sun.font.FontManager;
import sun.font.FontManagerFactory;

/** Takes the place of the JDK's font manager, which reads the machine's fonts with native code. */
final class NoFonts implements FontManager {
  private NoFonts() {}

  static void install() throws NoSuchFieldException {
    Unsafe memory = Unsafe.getUnsafe();
    memory.ensureClassInitialized(FontManagerFactory.class);
    long instance = memory.staticFieldOffset(FontManagerFactory.class.getDeclaredField("instance"));
    memory.putReferenceVolatile(FontManagerFactory.class, instance, new NoFonts());
  }

  @Override
  public Font2D findFont2D(String name, int style, int fallback) {
    Guard.needsFonts("the font " + name);
    return null;
  }

  @Override
  public Font2DHandle getNewComposite(String family, int style, Font2DHandle handle) {
    return handle;
  }

  @Override
  public Font2D[] createFont2D(File file, int format, boolean all, boolean isCopy) {
    return new Font2D[0];
  }

  @Override
  public boolean registerFont(Font font) {
    return false;
  }

  @Override
  public void deRegisterBadFont(Font2D font) {}

  @Override
  public void preferLocaleFonts() {}

  @Override
  public void preferProportionalFonts() {}
}
