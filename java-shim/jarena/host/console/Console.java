package jarena.host.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import jarena.host.RobotContext;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import jdk.internal.misc.Unsafe;

/**
 * The stream behind {@code out}, {@code System.out} and {@code System.err}. Each robot has its own,
 * because the JDK holds a stream's lock while it calls the robot's code.
 */
public final class Console extends PrintStream {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();
  private static final long OUT = MEMORY.objectFieldOffset(System.class, "out");
  private static final long ERR = MEMORY.objectFieldOffset(System.class, "err");

  public Console() {
    super(OutputStream.nullOutputStream(), false, UTF_8);
  }

  /** Does what {@code System.setOut} and {@code setErr} do, without their native calls. */
  public void becomeStandard() {
    MEMORY.putReference(System.class, OUT, this);
    MEMORY.putReference(System.class, ERR, this);
  }

  /**
   * Adds text to the running robot's console. Every other method ends up here, and takes no lock on
   * the way.
   */
  @Override
  public void print(String text) {
    RobotContext context = RobotContext.running();
    if (context != null) {
      context.console.write(String.valueOf(text));
    }
  }

  @Override
  public void println() {
    print("\n");
  }

  @Override
  public void println(String text) {
    print(text);
    println();
  }

  @Override
  public void print(Object value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(Object value) {
    println(String.valueOf(value));
  }

  @Override
  public void print(boolean value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(boolean value) {
    println(String.valueOf(value));
  }

  @Override
  public void print(char value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(char value) {
    println(String.valueOf(value));
  }

  @Override
  public void print(int value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(int value) {
    println(String.valueOf(value));
  }

  @Override
  public void print(long value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(long value) {
    println(String.valueOf(value));
  }

  @Override
  public void print(float value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(float value) {
    println(String.valueOf(value));
  }

  @Override
  public void print(double value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(double value) {
    println(String.valueOf(value));
  }

  @Override
  public void print(char[] value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(char[] value) {
    println(String.valueOf(value));
  }

  @Override
  public void write(int b) {
    print(String.valueOf((char) (b & 0xFF)));
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    print(new String(bytes, offset, length, UTF_8));
  }

  @Override
  public PrintStream format(String format, Object... arguments) {
    RobotContext context = RobotContext.running();
    if (context == null) {
      print(String.format(format, arguments));
    } else {
      context.console.format(format, arguments);
    }
    return this;
  }

  @Override
  public PrintStream format(Locale locale, String format, Object... arguments) {
    print(String.format(locale, format, arguments));
    return this;
  }

  /** Does nothing, because a robot's console stays open. */
  @Override
  public void close() {}
}
