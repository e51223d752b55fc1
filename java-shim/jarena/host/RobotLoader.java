package jarena.host;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** Gives one robot its own copy of its classes, and of the host only the API and the runtime. */
final class RobotLoader extends ClassLoader {
  private static final ClassLoader SHIM = RobotLoader.class.getClassLoader();

  private final RobotPackage code;

  RobotLoader(RobotPackage code) {
    super(getPlatformClassLoader());
    this.code = code;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("robocode.")
        || name.startsWith("gl4java.")
        || name.startsWith("jarena.runtime.")) {
      return SHIM.loadClass(name);
    }
    if (name.startsWith("java.") || name.startsWith("javax.")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] bytes = code.runnableClass(name);
    return bytes == null ? getParent().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  public InputStream getResourceAsStream(String path) {
    byte[] content = code.file(path);
    return content == null ? null : new ByteArrayInputStream(content);
  }
}
