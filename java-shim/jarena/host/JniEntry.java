package jarena.host;

import jarena.bridge.Bridge;
import jarena.host.console.Console;
import jarena.host.limits.Blame;
import jarena.host.limits.HeapMonitor;
import jarena.host.limits.Overuse;
import jarena.host.loading.LoaderPool;
import jarena.host.loading.PackageCache;
import jarena.host.turn.TurnBuffer;
import java.io.IOException;

/** Where Rust calls into Java: {@link #wake} for each turn, and {@link #request} for all else. */
final class JniEntry {
  private static final int OVERUSES = Overuse.values().length;

  private static final PackageCache PACKAGES = new PackageCache();
  private static final LoaderPool LOADERS = new LoaderPool();
  private static Battle battle;

  static {
    Bridge.install(new Services());
    new Console().becomeStandard();
  }

  private JniEntry() {}

  /** Plays the robots' part of a turn, and returns a {@link TurnOutcome}. */
  static int wake(long turnBuffer) {
    TurnBuffer.open(turnBuffer);
    try {
      battle.wake();
    } catch (OutOfMemoryError e) {
      battle.giveUp(Overuse.HEAP, null);
    }
    if (battle.overuse() != null) {
      // The details are packed into the number, because a request would need room on the heap.
      return TurnOutcome.GIVEN_UP
          + battle.overuse().ordinal()
          + OVERUSES * (battle.blame() - Blame.NOBODY);
    }
    return battle.outbox.isEmpty() ? TurnOutcome.DONE : TurnOutcome.HAS_MESSAGES;
  }

  /**
   * Answers a request, which starts with its {@link RequestKind} and is encoded by {@link Wire}.
   */
  static byte[] request(byte[] request) throws IOException {
    Wire.Reader in = new Wire.Reader(request);
    Wire.Writer out = new Wire.Writer();
    int kind = in.tag();
    switch (kind) {
      case RequestKind.HAS_PACKAGE -> out.flag(PACKAGES.has(in.text()));
      case RequestKind.ADD_PACKAGE -> PACKAGES.add(in.text(), in.files());
      case RequestKind.START_BATTLE -> battle = new Battle(in, PACKAGES, LOADERS);
      case RequestKind.COLLECT_OUTBOX -> battle.outbox.moveTo(out);
      case RequestKind.END_BATTLE -> endBattle(out);
      case RequestKind.REWRITE -> {
        out.files(PACKAGES.get(in.text()).rewriteAhead(in.text(), in.flag(), in.flag()));
        PACKAGES.trim();
      }
      case RequestKind.ADOPT ->
          PACKAGES.get(in.text()).adopt(in.text(), in.flag(), PACKAGES.get(in.text()));
      case RequestKind.EVICT -> battle.addEviction(in);
      default -> throw new IllegalArgumentException("unknown request " + kind);
    }
    return out.toByteArray();
  }

  private static void endBattle(Wire.Writer out) throws IOException {
    battle.end(out);
    boolean retires = battle.retiresWorker;
    battle = null;
    PACKAGES.trim();
    out.flag(retires || !HeapMonitor.collectBetweenBattles());
  }
}
