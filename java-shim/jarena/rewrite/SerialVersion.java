package jarena.rewrite;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.classfile.ClassFile.ACC_TRANSIENT;
import static java.lang.constant.ConstantDescs.CD_long;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.ConstantValueAttribute;
import java.lang.classfile.attribute.InnerClassInfo;
import java.lang.classfile.attribute.InnerClassesAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Keeps a class's default serialVersionUID, as robots read objects that they saved years ago. */
final class SerialVersion {
  private static final String FIELD = "serialVersionUID";

  /** A field or method, in the order of the serialisation specification. */
  private record Member(String name, int flags, String descriptor) implements Comparable<Member> {
    @Override
    public int compareTo(Member other) {
      int order = name.compareTo(other.name);
      boolean overloads = order == 0 && descriptor.startsWith("(");
      return overloads ? descriptor.compareTo(other.descriptor) : order;
    }
  }

  private SerialVersion() {}

  /** Returns the rewritten class, with the original's number as a field if it would differ. */
  static byte[] keep(ClassFile format, ClassModel original, Set<String> lineage, byte[] rewritten) {
    if (!hasDefault(original, lineage)) {
      return rewritten;
    }
    ClassModel changed = format.parse(rewritten);
    try {
      byte[] outline = outline(original);
      if (Arrays.equals(outline, outline(changed))) {
        return rewritten;
      }
      byte[] digest = MessageDigest.getInstance("SHA-1").digest(outline);
      long number = ByteBuffer.wrap(digest).order(ByteOrder.LITTLE_ENDIAN).getLong();
      int flags = ACC_PRIVATE | ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC;
      ConstantValueAttribute value = ConstantValueAttribute.of(number);
      return format.transformClass(
          changed,
          ClassTransform.endHandler(
              type -> type.withField(FIELD, CD_long, field -> field.withFlags(flags).with(value))));
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean hasDefault(ClassModel model, Set<String> lineage) {
    for (FieldModel field : model.fields()) {
      if (field.fieldName().equalsString(FIELD)) {
        return false;
      }
    }
    return lineage.contains("java/io/Serializable")
        && !lineage.contains("java/lang/Enum")
        && !lineage.contains("java/lang/Record")
        && !Modifier.isInterface(model.flags().flagsMask());
  }

  /** Returns what the number is the digest of. */
  private static byte[] outline(ClassModel model) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeUTF(model.thisClass().asInternalName().replace('/', '.'));
    out.writeInt(modifiers(model) & (Modifier.PUBLIC | Modifier.FINAL | Modifier.ABSTRACT));
    List<String> interfaces = new ArrayList<>();
    for (ClassEntry implemented : model.interfaces()) {
      interfaces.add(implemented.asInternalName().replace('/', '.'));
    }
    Collections.sort(interfaces);
    for (String implemented : interfaces) {
      out.writeUTF(implemented);
    }
    List<Member> fields = new ArrayList<>();
    for (FieldModel field : model.fields()) {
      int flags = field.flags().flagsMask() & Modifier.fieldModifiers();
      if ((flags & ACC_PRIVATE) == 0 || (flags & (ACC_STATIC | ACC_TRANSIENT)) == 0) {
        fields.add(
            new Member(field.fieldName().stringValue(), flags, field.fieldType().stringValue()));
      }
    }
    write(out, fields);
    List<Member> initialisers = new ArrayList<>();
    List<Member> methods = new ArrayList<>();
    for (MethodModel method : model.methods()) {
      String name = method.methodName().stringValue();
      int flags = method.flags().flagsMask() & Modifier.methodModifiers();
      if (name.equals("<clinit>")) {
        initialisers.add(new Member(name, ACC_STATIC, "()V"));
      } else if ((flags & ACC_PRIVATE) == 0) {
        Member member = new Member(name, flags, method.methodType().stringValue());
        (name.equals("<init>") ? initialisers : methods).add(member);
      }
    }
    write(out, initialisers);
    write(out, methods);
    return bytes.toByteArray();
  }

  private static void write(DataOutputStream out, List<Member> members) throws IOException {
    Collections.sort(members);
    for (Member member : members) {
      out.writeUTF(member.name);
      out.writeInt(member.flags);
      boolean isMethod = member.descriptor.startsWith("(");
      out.writeUTF(isMethod ? member.descriptor.replace('/', '.') : member.descriptor);
    }
  }

  private static int modifiers(ClassModel model) {
    Optional<InnerClassesAttribute> nested = model.findAttribute(Attributes.innerClasses());
    if (nested.isPresent()) {
      for (InnerClassInfo info : nested.get().classes()) {
        if (info.innerClass().equals(model.thisClass())) {
          return info.flagsMask();
        }
      }
    }
    return model.flags().flagsMask();
  }
}
