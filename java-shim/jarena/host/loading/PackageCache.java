package jarena.host.loading;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** The packages that the engine has sent, by hash. Those not used for longest are dropped. */
public final class PackageCache {
  private static final long BUDGET = 32 << 20;

  private final Map<String, RobotPackage> byHash = new LinkedHashMap<>(16, 0.75f, true);
  private long size;

  public boolean has(String hash) {
    return get(hash) != null;
  }

  public RobotPackage get(String hash) {
    return byHash.get(hash);
  }

  public void add(String hash, TreeMap<String, byte[]> files) {
    RobotPackage added = new RobotPackage(files);
    byHash.put(hash, added);
    size += added.size();
  }

  /**
   * Drops packages until the rest fit the budget. It is called between battles, when none is in
   * use.
   */
  public void trim() {
    Iterator<RobotPackage> oldestFirst = byHash.values().iterator();
    while (size > BUDGET) {
      size -= oldestFirst.next().size();
      oldestFirst.remove();
    }
  }
}
