package jarena.rewrite;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.ReturnInstruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Says where a package's code must test the limits on work and depth. Code that is sure to end soon
 * only counts its work, which compiles to much less, and leaves the test to the code after it.
 */
final class LimitChecks {
  /** For a package that cannot be analysed. */
  static final LimitChecks EVERYWHERE = new LimitChecks(null, null);

  /** The analysis reads every class, used or not, so a larger package goes without. */
  private static final int MAX_BYTES = 2 << 20;

  private final CallGraph graph;
  private final Callbacks callbacks;

  private LimitChecks(CallGraph graph, Callbacks callbacks) {
    this.graph = graph;
    this.callbacks = callbacks;
  }

  /** Takes the files of a package that uses no other's classes, and that no other uses. */
  static LimitChecks of(Map<String, byte[]> files, Hierarchy hierarchy) {
    List<ClassModel> classes = new ArrayList<>();
    Map<String, Set<String>> lineages = new HashMap<>();
    ClassFile format =
        ClassFile.of(
            ClassFile.DebugElementsOption.DROP_DEBUG,
            ClassFile.LineNumbersOption.DROP_LINE_NUMBERS);
    long size = 0;
    try {
      for (String path : files.keySet()) {
        String name = path.endsWith(".class") ? path.substring(0, path.lastIndexOf('.')) : null;
        byte[] bytes = name == null ? null : hierarchy.bytes(name);
        if (bytes == null) {
          continue;
        }
        size += bytes.length;
        if (size > MAX_BYTES) {
          return EVERYWHERE;
        }
        ClassModel model = format.parse(bytes);
        // A class in the wrong folder cannot be loaded.
        if (model.thisClass().name().equalsString(name)) {
          classes.add(model);
          lineages.put(name, hierarchy.lineage(name));
        }
      }
      return new LimitChecks(new CallGraph(classes, lineages), new Callbacks(classes, lineages));
    } catch (RuntimeException | LinkageError malformed) {
      // The robot may never load that class.
      return EVERYWHERE;
    }
  }

  /** Tells whether entering the method can go without the tests. */
  boolean sparesEntry(CodeModel code) {
    MethodModel method = code.parent().orElseThrow();
    return graph != null
        && code.exceptionHandlers().isEmpty()
        && graph.isBounded(method)
        && !callbacks.contains(method);
  }

  /**
   * Returns the places, among the method's instructions, that need a test before them. There a
   * robot that may have overdrawn would return, or make a call that is not bounded.
   */
  BitSet exits(CodeModel code, BitSet sparedLoops) {
    BitSet exits = new BitSet();
    ClassModel owner = code.parent().orElseThrow().parent().orElseThrow();
    if (graph == null || sparesEntry(code)) {
      return exits;
    }
    boolean canOverdraw = !sparedLoops.isEmpty();
    boolean isUntested = false;
    int place = 0;
    for (CodeElement element : code) {
      isUntested |= element instanceof LabelTarget;
      if (element instanceof Instruction step) {
        if (graph.weight(step, owner) >= CallGraph.UNBOUNDED || step instanceof ReturnInstruction) {
          exits.set(place, isUntested);
          isUntested = false;
        }
        if (graph.mayCallBounded(step, owner) || sparedLoops.get(place)) {
          canOverdraw = true;
          isUntested = true;
        }
        place++;
      }
    }
    return canOverdraw ? exits : new BitSet();
  }

  /** Returns the places, among the method's instructions, of jumps back that can go without. */
  BitSet sparedLoops(CodeModel code) {
    return graph == null ? new BitSet() : ArrayLoops.in(code, graph);
  }
}
