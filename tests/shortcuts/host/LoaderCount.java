package jarena.host.loading;

import jarena.host.RobotSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeMap;

/** Prints how many class loaders three battles of a robot take. A robot itself cannot tell. */
final class LoaderCount {
  private LoaderCount() {}

  /** Takes a class folder, a robot's name, and whether classes may be kept. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    TreeMap<String, byte[]> files = new TreeMap<>();
    try (var paths = Files.walk(folder)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(path).toString(), Files.readAllBytes(path));
      }
    }
    String name = arguments[1];
    RobotSetup robot =
        new RobotSetup(
            new RobotPackage(files), null, name, name, name, -1, false, false, false, false, "");
    LoaderPool loaders = new LoaderPool();
    Set<RobotLoader> used = new HashSet<>();
    for (int battle = 0; battle < 3; battle++) {
      RobotLoader loader = loaders.acquire(robot, Boolean.parseBoolean(arguments[2]));
      used.add(loader);
      loaders.release(loader);
    }
    System.out.print(used.size());
  }
}
