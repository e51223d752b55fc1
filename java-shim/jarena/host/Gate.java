package jarena.host;

import jarena.bridge.Bridge;
import jarena.runtime.Powers;
import jarena.runtime.Sines;
import jarena.runtime.Triangles;
import java.io.IOException;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** The two methods that the engine calls. */
final class Gate {
  private static final int HAS_PACKAGE = 0;
  private static final int ADD_PACKAGE = 1;
  private static final int START_BATTLE = 2;
  private static final int COLLECT_MAIL = 3;
  private static final int END_BATTLE = 4;
  private static final int REWRITE = 5;
  private static final int ADOPT = 6;

  // How a turn can end, as `Wakening` in src/jvm/machine.rs has it.
  private static final int DONE = 1;
  private static final int MAIL = 2;
  private static final int HEAP_FULL = 3;

  private static final Packages PACKAGES = new Packages();
  private static final Loaders LOADERS = new Loaders();
  private static Battle battle;

  static {
    Bridge.install(new Services());
    System.setOut(Console.SHARED);
    System.setErr(Console.SHARED);
    // An initialiser that overflowed a robot's stack would fail for every later robot too.
    for (Class<?> type : List.of(Sines.class, Triangles.class, Powers.class, Formats.class)) {
      Unsafe.getUnsafe().ensureClassInitialized(type);
    }
  }

  private Gate() {}

  /** Plays the robots' part of a turn. */
  static int wake(long turnBuffer) {
    TurnBuffer.open(turnBuffer);
    try {
      battle.wake();
    } catch (OutOfMemoryError e) {
      battle.heap.exhaustedBy(null);
    }
    if (battle.heap.isFull()) {
      // A request of its own would need room on the heap.
      return HEAP_FULL + battle.heap.blame(battle.seats);
    }
    return battle.mail.isEmpty() ? DONE : MAIL;
  }

  static byte[] request(byte[] request) throws IOException {
    Wire.Reader in = new Wire.Reader(request);
    Wire.Writer out = new Wire.Writer();
    int kind = in.tag();
    switch (kind) {
      case HAS_PACKAGE -> out.flag(PACKAGES.has(in.text()));
      case ADD_PACKAGE -> PACKAGES.add(in.text(), in.files());
      case START_BATTLE -> battle = new Battle(in, PACKAGES, LOADERS);
      case COLLECT_MAIL -> battle.mail.moveTo(out);
      case END_BATTLE -> endBattle(out);
      case REWRITE -> {
        out.files(PACKAGES.get(in.text()).rewriteAhead(in.text(), in.flag(), in.flag()));
        PACKAGES.trim();
      }
      case ADOPT -> PACKAGES.get(in.text()).adopt(in.text(), in.flag(), PACKAGES.get(in.text()));
      default -> throw new IllegalArgumentException("unknown request " + kind);
    }
    return out.toByteArray();
  }

  private static void endBattle(Wire.Writer out) throws IOException {
    Battle ended = battle;
    battle = null;
    ended.end(out);
    PACKAGES.trim();
    Heap.tidy();
  }
}
