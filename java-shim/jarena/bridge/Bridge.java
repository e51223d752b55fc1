package jarena.bridge;

import java.util.Objects;

/** Where the API and the host find each other. Robots must not be able to load this package. */
public final class Bridge {
  private static volatile ApiAccess api;
  private static volatile HostServices host;

  private Bridge() {}

  /**
   * Returns the host's access to API objects. Keep it in a static final field, so that calls
   * inline.
   */
  public static ApiAccess api() {
    if (api == null) {
      try {
        Class.forName("robocode.HostAccess");
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException("The robot API is missing from the shim", e);
      }
    }
    return api;
  }

  /** Takes the API's side of the bridge. The API calls this once. */
  public static void register(ApiAccess access) {
    if (api != null) {
      throw new IllegalStateException("The robot API is already registered");
    }
    api = access;
  }

  /** Takes the host's side of the bridge, before any robot runs. */
  public static void install(HostServices services) {
    host = Objects.requireNonNull(services);
  }

  /** Returns the host's services for the running robot. */
  public static HostServices host() {
    HostServices services = host;
    if (services == null) {
      throw new IllegalStateException("No host is installed");
    }
    return services;
  }
}
