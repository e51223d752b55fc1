package jarena.reuse;

import jarena.policy.Library;
import java.io.Serializable;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.ConstantDynamicEntry;
import java.lang.classfile.constantpool.InvokeDynamicEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.ConstantInstruction.LoadConstantInstruction;
import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.AccessFlag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The classes that one robot can reach, and whether they can all be reset exactly. */
final class ReuseAnalysis {
  private static final Set<String> RELATIVES =
      Set.of("getDeclaringClass", "getEnclosingClass", "getInterfaces", "getSuperclass");

  private static final Set<String> STREAM_FIELDS =
      Set.of("serialVersionUID", "serialPersistentFields");

  /** Counting and checks together can treble a method, and the JVM's limit is 65,535. */
  private static final int MAX_METHOD_BYTES = 20_000;

  private final Map<String, byte[]> files;
  private final Map<String, ClassModel> classes = new HashMap<>();
  private final Deque<ClassModel> unread = new ArrayDeque<>();

  /** The classes whose static initialiser must run again in each battle. */
  private final Set<String> restarted = new HashSet<>();

  /** The classes that code names as in {@code Wave.class}, noted only if the robot serialises. */
  private final Set<String> literals = new HashSet<>();

  private boolean serialises;
  private boolean switchesOnConstants;
  private boolean marksLambdas;
  private boolean listsFields;

  /** Whether it gets classes from other classes, and not only from its code and its objects. */
  private boolean walksClasses;

  /** The interfaces that its lambdas implement. */
  private final Set<String> lambdaTypes = new HashSet<>();

  /** Why the classes cannot be reset, as the end of a sentence, or null if they can. */
  private String obstacle;

  private ReuseAnalysis(Map<String, byte[]> files) {
    this.files = files;
  }

  static ReuseAnalysis of(Map<String, byte[]> files, String robotClass, boolean getsMessages) {
    ReuseAnalysis analysis = new ReuseAnalysis(files);
    analysis.serialises = getsMessages;
    try {
      analysis.read(robotClass.replace('.', '/'));
    } catch (IllegalArgumentException | StackOverflowError malformed) {
      analysis.obstacle = "one of its classes is damaged";
    }
    return analysis;
  }

  /** Returns why the classes cannot be reset, or null if they can. */
  String obstacle() {
    return obstacle;
  }

  private void require(boolean condition, ClassModel model, String otherwise) {
    if (!condition && obstacle == null) {
      obstacle = (model.thisClass().asInternalName() + " " + otherwise).replace('/', '.');
    }
  }

  private void read(String robotClass) {
    reach(robotClass);
    readReached();
    Set<String> streamed = new HashSet<>();
    if (serialises && obstacle == null) {
      // A stream can name any class.
      for (String path : files.keySet()) {
        String name = path.endsWith(".class") ? path.substring(0, path.lastIndexOf('.')) : null;
        if (name != null && isSerialisable(name)) {
          streamed.add(name);
          reach(name);
        }
      }
      readReached();
      for (ClassModel model : classes.values()) {
        noteLiterals(model);
      }
    }
    restartRelatives();
    for (ClassModel model : classes.values()) {
      String name = model.thisClass().asInternalName();
      if (streamed.contains(name) && firstRestarted(name) != null) {
        require(isStreamedPlainly(model), model, "has static state, and is serialised unusually");
      }
      if (isRestarted(model)) {
        requireRestartable(model);
      }
      require(!(serialises && walksClasses), model, "could be serialised as a class");
      require(
          !listsFields || model.majorVersion() >= ClassFile.JAVA_8_VERSION,
          model,
          "is from before Java 8, in a robot that lists fields");
      if (lambdaTypes.contains(name)) {
        require(startedByImplementing(name).isEmpty(), model, "has lambdas, which start state");
      }
    }
  }

  /** Adds the classes whose own constants are not enough to leave their start to the JVM. */
  private void restartRelatives() {
    for (ClassModel model : classes.values()) {
      // Reflection hands out an enum's array of constants.
      boolean isOpenEnum = listsFields && model.flags().has(AccessFlag.ENUM);
      if (isOpenEnum || !isInterface(model) && !startedInterfaces(model).isEmpty()) {
        restarted.add(model.thisClass().asInternalName());
      }
    }
    for (ClassModel model : classes.values()) {
      String name = model.thisClass().asInternalName();
      if (Constants.hasInitialiser(model) && firstRestarted(name) != null) {
        restarted.add(name);
      }
    }
  }

  boolean listsFields() {
    return listsFields;
  }

  private void requireRestartable(ClassModel model) {
    // The JVM keeps what such a switch has found, and a lambda's marker could start an interface.
    boolean isEnum = model.flags().has(AccessFlag.ENUM);
    require(
        !(isEnum && switchesOnConstants), model, "is an enum with state, among pattern switches");
    if (!isInterface(model)) {
      return;
    }
    require(
        !(marksLambdas && hasDefaults(model)), model, "has state, and may be a lambda's marker");
    require(!serialises, model, "is an interface with state, in a robot that serialises");
    String home = model.thisClass().asSymbol().packageName();
    for (ClassModel user : classes.values()) {
      require(
          user.majorVersion() >= ClassFile.JAVA_8_VERSION,
          model,
          "is an interface with state, among classes from before Java 8");
      require(
          model.flags().has(AccessFlag.PUBLIC)
              || user.thisClass().asSymbol().packageName().equals(home),
          model,
          "is an interface with state that is not public");
    }
  }

  /** Reading an object starts its class through a check. Streams have two other ways to do it. */
  private boolean isStreamedPlainly(ClassModel model) {
    // They read these fields only while they are final, which they cannot stay.
    for (FieldModel field : model.fields()) {
      if (STREAM_FIELDS.contains(field.fieldName().stringValue())
          && !(field.flags().has(AccessFlag.STATIC)
              && field.flags().has(AccessFlag.FINAL)
              && field.findAttribute(Attributes.constantValue()).isPresent())) {
        return false;
      }
    }
    // Writing a class itself starts it.
    return !literals.contains(model.thisClass().asInternalName());
  }

  private void noteLiterals(ClassModel model) {
    for (MethodModel method : model.methods()) {
      if (method.code().orElse(null) instanceof CodeAttribute code) {
        for (CodeElement element : code) {
          if (element instanceof LoadConstantInstruction load
              && load.constantEntry() instanceof ClassEntry type) {
            literals.add(type.asInternalName());
          }
        }
      }
    }
  }

  private ClassModel parse(String name) {
    byte[] bytes = Library.reserves(name) ? null : files.get(name + ".class");
    return bytes == null ? null : ClassFile.of().parse(bytes);
  }

  private void reach(String name) {
    ClassModel model = classes.containsKey(name) ? null : parse(name);
    if (model != null) {
      classes.put(name, model);
      unread.add(model);
    }
  }

  private void readReached() {
    while (obstacle == null && !unread.isEmpty()) {
      ClassModel model = unread.remove();
      for (PoolEntry entry : model.constantPool()) {
        readConstant(model, entry);
      }
      require(!Constants.areAssignedLate(model), model, "assigns a static final field late");
      require(hasRoomForChecks(model), model, "has a method of over 20,000 bytes");
      require(!givesOwnTrace(model), model, "has a method named getStackTrace");
      if (Constants.hasInitialiser(model) && !Constants.areAllOf(model, bodiesOf(model))) {
        restarted.add(model.thisClass().asInternalName());
      }
    }
  }

  /** Returns the subclasses that an enum has for constants with bodies of their own. */
  private List<ClassModel> bodiesOf(ClassModel model) {
    List<ClassModel> bodies = new ArrayList<>();
    for (PoolEntry entry : model.constantPool()) {
      ClassModel other =
          entry instanceof ClassEntry type ? classes.get(type.asInternalName()) : null;
      if (other != null && model.thisClass().equals(other.superclass().orElse(null))) {
        bodies.add(other);
      }
    }
    return bodies;
  }

  private static boolean hasRoomForChecks(ClassModel model) {
    for (MethodModel method : model.methods()) {
      if (method.code().orElse(null) instanceof CodeAttribute code
          && code.codeLength() > MAX_METHOD_BYTES) {
        return false;
      }
    }
    return true;
  }

  /** The JVM calls this method of an exception that one of its own initialisers throws. */
  private static boolean givesOwnTrace(ClassModel model) {
    for (MethodModel method : model.methods()) {
      if (method.methodName().equalsString("getStackTrace")) {
        return true;
      }
    }
    return false;
  }

  private void readConstant(ClassModel model, PoolEntry entry) {
    if (entry instanceof ClassEntry type) {
      String name = type.asInternalName();
      reach(name.endsWith(";") ? name.substring(name.indexOf('L') + 1, name.length() - 1) : name);
      serialises |= name.startsWith("java/io/Object");
    } else if (entry instanceof MemberRefEntry member) {
      String name = member.name().stringValue();
      serialises |= name.equals("sendMessage") || name.equals("broadcastMessage");
      switchesOnConstants |= name.equals("enumSwitch");
      marksLambdas |= name.equals("altMetafactory");
      listsFields |= name.equals("getDeclaredFields");
      walksClasses |=
          member.owner().name().equalsString("java/lang/Class") && RELATIVES.contains(name);
      if (JdkCalls.pries(member.owner().asInternalName(), name)) {
        require(ReflectiveCalls.covers(member), model, "uses " + describe(member));
      }
    } else if (entry instanceof MethodHandleEntry handle) {
      if (handle.kind() == MethodHandleInfo.REF_getStatic
          || handle.kind() == MethodHandleInfo.REF_putStatic
          || ReflectiveCalls.covers(handle.reference())) {
        require(false, model, "has a handle to " + describe(handle.reference()));
      }
    } else if (entry instanceof InvokeDynamicEntry site) {
      String result = site.typeSymbol().returnType().descriptorString();
      lambdaTypes.add(result.startsWith("L") ? result.substring(1, result.length() - 1) : result);
    } else if (entry instanceof ConstantDynamicEntry) {
      switchesOnConstants = true;
    } else if (entry instanceof Utf8Entry text) {
      require(
          !text.stringValue().startsWith(ResetTransform.PREFIX), model, "has a name of jarena's");
    }
  }

  private static String describe(MemberRefEntry member) {
    return member.owner().asInternalName() + "." + member.name().stringValue();
  }

  private boolean isSerialisable(String name) {
    ClassModel model = classes.containsKey(name) ? classes.get(name) : parse(name);
    if (model == null) {
      try {
        Class<?> type =
            Class.forName(name.replace('/', '.'), false, ReuseAnalysis.class.getClassLoader());
        return Serializable.class.isAssignableFrom(type);
      } catch (ClassNotFoundException | LinkageError absent) {
        return false;
      }
    }
    for (ClassEntry contract : model.interfaces()) {
      if (isSerialisable(contract.asInternalName())) {
        return true;
      }
    }
    return model.superclass().isPresent()
        && isSerialisable(model.superclass().get().asInternalName());
  }

  Set<String> covered() {
    return classes.keySet();
  }

  boolean isRestarted(ClassModel model) {
    return restarted.contains(model.thisClass().asInternalName());
  }

  boolean isInterface(String name) {
    return classes.containsKey(name) && isInterface(classes.get(name));
  }

  private static boolean isInterface(ClassModel model) {
    return model.flags().has(AccessFlag.INTERFACE);
  }

  private static boolean hasDefaults(ClassModel model) {
    for (MethodModel method : model.methods()) {
      if (method.code().isPresent() && !method.flags().has(AccessFlag.STATIC)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the restarted interfaces that the JVM would start with a class, in its order. */
  List<String> startedInterfaces(ClassModel model) {
    List<String> started = new ArrayList<>();
    for (ClassEntry contract : model.interfaces()) {
      started.addAll(startedByImplementing(contract.asInternalName()));
    }
    return started;
  }

  /** The same for a class, such as a lambda's, that implements only this interface. */
  private List<String> startedByImplementing(String name) {
    if (!isInterface(name)) {
      return List.of();
    }
    List<String> started = startedInterfaces(classes.get(name));
    if (restarted.contains(name) && hasDefaults(classes.get(name))) {
      started.add(name);
    }
    return started;
  }

  /** Returns the superclass of an analysed class, else null. */
  String superclass(String name) {
    ClassModel model = classes.get(name);
    return model == null || model.superclass().isEmpty()
        ? null
        : model.superclass().get().asInternalName();
  }

  /** Returns the class, or its nearest superclass, that must be started before it is used. */
  String firstRestarted(String name) {
    return name == null || restarted.contains(name) ? name : firstRestarted(superclass(name));
  }

  /** Returns the analysed class that declares a field which code finds in {@code owner}. */
  String declarer(String owner, String field, String type) {
    ClassModel model = classes.get(owner);
    if (model == null) {
      return null;
    }
    for (FieldModel own : model.fields()) {
      if (own.fieldName().equalsString(field) && own.fieldType().equalsString(type)) {
        return owner;
      }
    }
    for (ClassEntry contract : model.interfaces()) {
      String found = declarer(contract.asInternalName(), field, type);
      if (found != null) {
        return found;
      }
    }
    return declarer(superclass(owner), field, type);
  }
}
