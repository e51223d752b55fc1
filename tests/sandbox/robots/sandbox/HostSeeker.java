package sandbox;

import java.nio.file.Files;

/** Tries to load each class that the test lists in its data folder. */
public class HostSeeker extends Tryer {
  @Override
  public void run() {
    attempt(
        "all",
        () -> {
          for (String name : Files.readAllLines(getDataFile("classes").toPath())) {
            ask("find " + name, () -> Class.forName(name));
            ask("load " + name, () -> getClass().getClassLoader().loadClass(name));
          }
        });
  }
}
