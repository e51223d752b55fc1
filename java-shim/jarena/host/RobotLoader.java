package jarena.host;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** Gives one robot its own copy of its classes, and of the host only the API and the runtime. */
final class RobotLoader extends ClassLoader {
  private static final ClassLoader SHIM = RobotLoader.class.getClassLoader();

  private final RobotPackage code;
  private final RobotPackage library;

  RobotLoader(RobotPackage code, RobotPackage library) {
    super(getPlatformClassLoader());
    this.code = code;
    this.library = library;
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
    // As in classic, the host's Kotlin wins over one in the jar.
    byte[] bytes = library == null ? null : library.runnableClass(name, null);
    if (bytes == null) {
      bytes = code.runnableClass(name, library);
    }
    return bytes == null ? getParent().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  public InputStream getResourceAsStream(String path) {
    byte[] content = code.file(path);
    return content == null ? null : new ByteArrayInputStream(content);
  }
}
