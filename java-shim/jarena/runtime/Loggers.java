package jarena.runtime;

import jarena.host.RobotContext;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import jdk.internal.misc.Unsafe;

/** Gives each robot its own tree of loggers. The JDK's tree would be shared by all of them. */
public final class Loggers {
  private static final AtomicLong SEQUENCE = sequence();

  private Loggers() {}

  private static AtomicLong sequence() {
    Unsafe memory = Unsafe.getUnsafe();
    memory.ensureClassInitialized(LogRecord.class);
    try {
      long at = memory.staticFieldOffset(LogRecord.class.getDeclaredField("globalSequenceNumber"));
      return (AtomicLong) memory.getReference(LogRecord.class, at);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException("this Java numbers log records in an unknown way", e);
    }
  }

  /**
   * Runs before a call that can make a log record, and has it numbered by the robot's own count.
   */
  public static void number(String member) {
    SEQUENCE.set(RobotContext.running().nextLogNumber());
  }

  /** Stands in for {@code Logger.getLogger}. */
  public static Logger named(String name) {
    Map<String, Logger> loggers = RobotContext.running().loader().loggers();
    Logger logger = loggers.get(name);
    if (logger == null) {
      logger = new Unregistered(name);
      if (name.isEmpty()) {
        logger.setLevel(Level.INFO);
        logger.addHandler(new ToConsole());
      } else {
        logger.setParent(named(name.substring(0, Math.max(0, name.lastIndexOf('.')))));
      }
      loggers.put(name, logger);
    }
    return logger;
  }

  /** Stands in for {@code Logger.getLogger}. Messages are not translated. */
  public static Logger named(String name, String bundle) {
    return named(name);
  }

  /** Stands in for {@code Logger.getGlobal}. */
  public static Logger global() {
    return named(Logger.GLOBAL_LOGGER_NAME);
  }

  /** Stands in for {@code Logger.getAnonymousLogger}. */
  public static Logger anonymous() {
    Logger logger = new Unregistered(null);
    logger.setParent(named(""));
    return logger;
  }

  /** Stands in for {@code Logger.getAnonymousLogger}. Messages are not translated. */
  public static Logger anonymous(String bundle) {
    return anonymous();
  }

  private static final class Unregistered extends Logger {
    Unregistered(String name) {
      super(name, null);
    }
  }

  /** Leaves the time out, so that the console repeats. */
  private static final class ToConsole extends Handler {
    ToConsole() {
      setLevel(Level.INFO);
    }

    @Override
    public void publish(LogRecord entry) {
      if (isLoggable(entry)) {
        System.err.println(entry.getLevel() + ": " + new SimpleFormatter().formatMessage(entry));
        if (entry.getThrown() != null) {
          System.err.println(entry.getThrown());
        }
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
