package jarena.rewrite;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodBuilder;
import java.lang.classfile.MethodElement;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.Map;

/** Rewrites the classes of one package as they load. */
public final class Rewriter {
  private final Map<String, byte[]> library;
  private final Map<String, byte[]> files;
  private final ClassFile format;

  /** Takes the files of the library that the package uses, and its own, by path. */
  public Rewriter(Map<String, byte[]> library, Map<String, byte[]> files) {
    this.library = library;
    this.files = files;
    // Jars name classes that exist nowhere, in code that never runs.
    ClassHierarchyResolver hierarchy =
        ClassHierarchyResolver.ofResourceParsing(this::open)
            .orElse(ClassHierarchyResolver.ofClassLoading(Rewriter.class.getClassLoader()))
            .orElse(
                type -> ClassHierarchyResolver.ClassHierarchyInfo.ofClass(ConstantDescs.CD_Object))
            .cached();
    format =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(hierarchy),
            ClassFile.DebugElementsOption.DROP_DEBUG);
  }

  private InputStream open(ClassDesc type) {
    String descriptor = type.descriptorString();
    String path = descriptor.substring(1, descriptor.length() - 1) + ".class";
    byte[] bytes = library.getOrDefault(path, files.get(path));
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  private static void rewritePart(MethodBuilder method, MethodElement part) {
    if (part instanceof CodeModel code) {
      // Work is counted on the robot's own instructions, so that the host's additions are free.
      method.transformCode(code, new Metering(code).andThen(new Calls()));
    } else {
      method.with(part);
    }
  }

  /** Returns the class as a robot runs it. */
  public byte[] rewrite(byte[] original) {
    try {
      ClassModel model = format.parse(original);
      return format.transformClass(
          model, ClassTransform.transformingMethods(Rewriter::rewritePart));
    } catch (IllegalArgumentException malformed) {
      throw new ClassFormatError(malformed.getMessage());
    }
  }
}
