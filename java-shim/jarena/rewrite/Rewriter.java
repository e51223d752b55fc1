package jarena.rewrite;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.Map;

/** Rewrites the classes of one package as they load. */
public final class Rewriter {
  private final Map<String, byte[]> files;
  private final ClassFile format;

  /** Takes the package's files, by path. */
  public Rewriter(Map<String, byte[]> files) {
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
    byte[] bytes = files.get(descriptor.substring(1, descriptor.length() - 1) + ".class");
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  /** Returns the class as a robot runs it. */
  public byte[] rewrite(byte[] original) {
    try {
      ClassModel model = format.parse(original);
      return format.transformClass(model, ClassTransform.transformingMethodBodies(new Calls()));
    } catch (IllegalArgumentException malformed) {
      throw new ClassFormatError(malformed.getMessage());
    }
  }
}
