package jarena.runtime;

import jarena.host.loading.RobotLoader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** Makes classes that serve several battles look as fresh ones do, and sets their final fields. */
public final class KeptClasses {
  private static final Unsafe MEMORY = Unsafe.getUnsafe();

  private KeptClasses() {}

  /** Runs before the JDK asks a class for its enum constants. */
  public static void startEnum(Class<?> type) {
    if (type != null && type.isEnum() && type.getClassLoader() instanceof RobotLoader loader) {
      loader.start(type);
    }
  }

  /** Runs before a field is read by reflection. */
  public static void startOwner(Field field) {
    Class<?> owner = field.getDeclaringClass();
    if (Modifier.isStatic(field.getModifiers())
        && owner.getClassLoader() instanceof RobotLoader loader) {
      loader.start(owner);
    }
  }

  /** Follows {@code Class.getDeclaredFields}. */
  public static Field[] withoutAdded(Field[] fields) {
    List<Field> own = new ArrayList<>();
    for (Field field : fields) {
      Class<?> owner = field.getDeclaringClass();
      if (owner.isHidden()
          || !(owner.getClassLoader() instanceof RobotLoader loader)
          || loader.isInFreshClass(field)) {
        own.add(field);
      }
    }
    return own.toArray(new Field[0]);
  }

  /** Sets a static field that must stay final. A number comes boxed as on Java's stack. */
  public static void set(Object value, Class<?> owner, String name, String descriptor) {
    Field field = find(owner, name, descriptor);
    long at = MEMORY.staticFieldOffset(field);
    switch (descriptor.charAt(0)) {
      case 'Z', 'B' -> MEMORY.putByte(owner, at, ((Integer) value).byteValue());
      case 'C', 'S' -> MEMORY.putShort(owner, at, ((Integer) value).shortValue());
      case 'I' -> MEMORY.putInt(owner, at, (Integer) value);
      case 'J' -> MEMORY.putLong(owner, at, (Long) value);
      case 'F' -> MEMORY.putFloat(owner, at, (Float) value);
      case 'D' -> MEMORY.putDouble(owner, at, (Double) value);
      default -> MEMORY.putReference(owner, at, value);
    }
  }

  /** An obfuscator gives fields of different types one name. */
  private static Field find(Class<?> owner, String name, String descriptor) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals(name) && field.getType().descriptorString().equals(descriptor)) {
        return field;
      }
    }
    throw new NoSuchFieldError(name);
  }
}
