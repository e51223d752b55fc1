package jarena.rewrite;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.classfile.AccessFlags;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodBuilder;
import java.lang.classfile.MethodElement;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.Map;
import java.util.Set;

/** Rewrites the classes of one package as they load. */
public final class Rewriter {
  private final Hierarchy hierarchy;
  private final ClassFile format;
  private final boolean threaded;
  private final Map<String, byte[]> files;
  private final boolean isAnalysed;
  private final boolean debugs;
  private final boolean profiles;
  private LimitChecks checks;

  /**
   * Takes the files of the library that the package uses, and its own, by path.
   *
   * @param debugs whether classes keep the names of their local variables
   * @param profiles whether methods say who pays before each payment
   */
  public Rewriter(
      Map<String, byte[]> library, Map<String, byte[]> files, boolean debugs, boolean profiles) {
    this.files = files;
    this.debugs = debugs;
    this.profiles = profiles;
    hierarchy = new Hierarchy(library, files);
    threaded = Locking.mayStartThreads(files);
    // Threads take turns at the tests, and Kotlin's library is rewritten apart from its users.
    isAnalysed = !threaded && library.isEmpty() && !files.containsKey("kotlin/Unit.class");
    // Jars name classes that exist nowhere, in code that never runs.
    ClassHierarchyResolver resolver =
        ClassHierarchyResolver.ofResourceParsing(this::open)
            .orElse(ClassHierarchyResolver.ofClassLoading(Rewriter.class.getClassLoader()))
            .orElse(
                type -> ClassHierarchyResolver.ClassHierarchyInfo.ofClass(ConstantDescs.CD_Object))
            .cached();
    format =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(resolver),
            ClassFile.DebugElementsOption.DROP_DEBUG);
  }

  /** Returns the reader and writer of class files that knows this package's classes. */
  public ClassFile format() {
    return format;
  }

  /** The analysis reads the whole package, so it waits until a class must be rewritten. */
  private LimitChecks checks() {
    if (checks == null) {
      checks = isAnalysed ? LimitChecks.of(files, hierarchy) : LimitChecks.EVERYWHERE;
    }
    return checks;
  }

  private InputStream open(ClassDesc type) {
    String descriptor = type.descriptorString();
    byte[] bytes = hierarchy.bytes(descriptor.substring(1, descriptor.length() - 1));
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  /**
   * Returns the class as a robot runs it.
   *
   * @throws SecurityException with the name of a class of the host's, if this class names one
   */
  public byte[] rewrite(byte[] original) {
    if (debugs || profiles) {
      try {
        return rewrite(original, debugs, profiles);
      } catch (ClassFormatError spoiltNamesOrTooLong) {
        // The class plays in other battles, so it plays in this one, without the additions.
      }
    }
    return rewrite(original, false, false);
  }

  private byte[] rewrite(byte[] original, boolean keepsNames, boolean profiles) {
    ClassFile format =
        keepsNames
            ? this.format.withOptions(ClassFile.DebugElementsOption.PASS_DEBUG)
            : this.format;
    try {
      ClassModel model = format.parse(original);
      rejectHostClasses(model);
      Bridges bridges = new Bridges(hierarchy, model);
      Code code = new Code(new Calls(hierarchy, bridges), checks(), threaded, keepsNames, profiles);
      ClassTransform transform = ClassTransform.transformingMethods(code).andThen(bridges);
      Set<String> lineage = hierarchy.lineage(model.thisClass().asInternalName());
      byte[] rewritten = Substitutes.apply(format.transformClass(model, transform));
      return SerialVersion.keep(format, model, lineage, rewritten);
    } catch (IllegalArgumentException malformed) {
      throw new ClassFormatError(malformed.getMessage());
    }
  }

  /** Changes a rewritten class further. Objects that were saved from it stay readable. */
  public byte[] change(ClassModel model, ClassTransform transform) {
    Set<String> lineage = hierarchy.lineage(model.thisClass().asInternalName());
    return SerialVersion.keep(format, model, lineage, format.transformClass(model, transform));
  }

  /** Once a class is rewritten, its own uses of the runtime would look like ours. */
  private static void rejectHostClasses(ClassModel model) {
    for (PoolEntry entry : model.constantPool()) {
      if (entry instanceof ClassEntry type && type.asInternalName().startsWith("jarena/")) {
        throw new SecurityException(type.asInternalName().replace('/', '.'));
      }
    }
  }

  private record Code(
      Calls calls, LimitChecks checks, boolean threaded, boolean keepsNames, boolean profiles)
      implements MethodTransform {
    @Override
    public void accept(MethodBuilder method, MethodElement part) {
      if (part instanceof CodeModel code) {
        // Work is counted on the robot's own instructions, so that the host's additions are free.
        Locking locking = new Locking(code.parent().orElseThrow(), threaded);
        CodeTransform transform =
            new Metering(code, checks, keepsNames, profiles)
                .andThen(new BulkMetering(code))
                .andThen(calls)
                .andThen(locking);
        method.transformCode(code, keepsNames ? transform.andThen(new Prologue(code)) : transform);
      } else if (part instanceof AccessFlags flags) {
        method.withFlags(flags.flagsMask() & ~ClassFile.ACC_SYNCHRONIZED);
      } else {
        method.with(part);
      }
    }
  }
}
