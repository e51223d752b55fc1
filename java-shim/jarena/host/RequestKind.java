package jarena.host;

/** The first byte of a request from Rust, as {@code src/jvm/protocol.rs} numbers it. */
final class RequestKind {
  static final int HAS_PACKAGE = 0;
  static final int ADD_PACKAGE = 1;
  static final int START_BATTLE = 2;
  static final int COLLECT_OUTBOX = 3;
  static final int END_BATTLE = 4;
  static final int REWRITE = 5;
  static final int ADOPT = 6;
  static final int EVICT = 7;

  private RequestKind() {}
}
