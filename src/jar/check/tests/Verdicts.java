import jarena.policy.Library;
import jarena.policy.Policy;
import jarena.policy.Rule;
import jarena.policy.Ruling;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Prints what the shim's policy says about each member of each public class of the JDK, inherited
 * ones included. A line is the class, the name, the descriptor and the verdict.
 */
final class Verdicts {
  private static final int VISIBLE = ClassFile.ACC_PUBLIC | ClassFile.ACC_PROTECTED;
  private static final Map<String, ClassModel> MODELS = new HashMap<>();

  private Verdicts() {}

  public static void main(String[] arguments) throws IOException {
    PrintStream out = new PrintStream(new BufferedOutputStream(System.out));
    for (String type : publicClasses()) {
      for (String member : members(type)) {
        String[] parts = member.split(" ");
        out.println(type + " " + member + " " + verdict(Policy.on(type, parts[0], parts[1])));
      }
    }
    out.flush();
  }

  private static List<String> publicClasses() throws IOException {
    List<String> types = new ArrayList<>();
    for (ResolvedModule resolved : ModuleLayer.boot().configuration().modules()) {
      // The checks' tables leave out the other modules, which differ between platforms and builds.
      if (!resolved.name().matches("java\\..*|jdk\\.unsupported")) {
        continue;
      }
      Module module = ModuleLayer.boot().findModule(resolved.name()).orElseThrow();
      try (ModuleReader reader = resolved.reference().open()) {
        reader
            .list()
            .filter(file -> file.endsWith(".class") && file.contains("/"))
            .map(file -> file.substring(0, file.lastIndexOf('.')))
            .filter(type -> module.isExported(type.replaceFirst("/[^/]*$", "").replace('/', '.')))
            .filter(type -> (model(type).flags().flagsMask() & ClassFile.ACC_PUBLIC) != 0)
            .forEach(types::add);
      }
    }
    return types;
  }

  /** Returns the names and descriptors that a robot's code can use through the class. */
  private static Set<String> members(String type) {
    Set<String> members = new TreeSet<>();
    for (String declarer : Library.lineage(type)) {
      model(declarer).fields().stream()
          .filter(field -> (field.flags().flagsMask() & VISIBLE) != 0)
          .forEach(field -> members.add(field.fieldName() + " " + field.fieldType()));
      model(declarer).methods().stream()
          .filter(method -> (method.flags().flagsMask() & VISIBLE) != 0)
          .filter(method -> declarer.equals(type) || !method.methodName().equalsString("<init>"))
          .forEach(method -> members.add(method.methodName() + " " + method.methodType()));
    }
    return members;
  }

  /** Of the guards, only a {@code before} sees no operand, and so marks every use or none. */
  private static String verdict(Ruling ruling) {
    if (ruling.refused()) {
      return "refused";
    }
    for (Rule guard : ruling.guards()) {
      if (guard.kind() == Rule.Kind.BEFORE && marksBattle(guard.helper(), guard.method())) {
        return "unrepeatable";
      }
    }
    return "allowed";
  }

  /** Follows a guard's calls through the runtime, so that no list of such guards is kept here. */
  private static boolean marksBattle(String owner, String name) {
    if (!owner.startsWith("jarena/runtime/")) {
      return owner.equals("jarena/host/RobotContext") && name.equals("mayNotRepeat");
    }
    for (MethodModel method : model(owner).methods()) {
      if (method.methodName().equalsString(name)) {
        for (CodeElement element : method.code().orElseThrow()) {
          if (element instanceof InvokeInstruction call
              && marksBattle(call.owner().asInternalName(), call.name().stringValue())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static ClassModel model(String type) {
    return MODELS.computeIfAbsent(type, Verdicts::read);
  }

  private static ClassModel read(String type) {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(type + ".class")) {
      return ClassFile.of().parse(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
