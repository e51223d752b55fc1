package jarena.rewrite;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds a method's short inner loops that step through an array. Each pass moves an index and reads
 * an array there, so the loop ends within an array's length whatever its own test says.
 */
final class ArrayLoops {
  /** The most work of a pass with its calls. Beside more, the test's cost is lost anyway. */
  private static final int MAX_PASS = 100;

  private final List<Instruction> steps = new ArrayList<>();
  private final Map<Label, Integer> places = new HashMap<>();
  private final ClassModel owner;
  private final CallGraph graph;

  private ArrayLoops(CodeModel code, CallGraph graph) {
    this.graph = graph;
    owner = code.parent().orElseThrow().parent().orElseThrow();
    for (CodeElement element : code) {
      if (element instanceof LabelTarget target) {
        places.put(target.label(), steps.size());
      } else if (element instanceof Instruction instruction) {
        steps.add(instruction);
      }
    }
  }

  /** Returns the places of these loops' jumps back among the method's instructions. */
  static BitSet in(CodeModel code, CallGraph graph) {
    ArrayLoops method = new ArrayLoops(code, graph);
    BitSet ends = new BitSet();
    for (int end = 0; end < method.steps.size(); end++) {
      if (method.steps.get(end) instanceof BranchInstruction branch) {
        int start = method.placeOf(branch.target());
        ends.set(end, start < end && method.isShort(start, end) && method.advances(start, end));
      }
    }
    return ends;
  }

  private int placeOf(Label label) {
    return places.getOrDefault(label, steps.size());
  }

  /** Tells whether the loop has little work in a pass, and no other loop inside. */
  private boolean isShort(int start, int end) {
    int work = 0;
    for (int place = start; place < end; place++) {
      Instruction step = steps.get(place);
      work += InstructionCosts.of(step) + graph.weight(step, owner);
      if (work > MAX_PASS || step instanceof DiscontinuedInstruction) {
        return false;
      }
      for (Label target : Jumps.targets(step)) {
        if (placeOf(target) <= place) {
          return false;
        }
      }
    }
    return true;
  }

  /** Tells whether every pass reads an array at a variable that it changes by one fixed step. */
  private boolean advances(int start, int end) {
    BitSet indices = new BitSet();
    BitSet stepped = new BitSet();
    BitSet spoilt = new BitSet();
    // Some pass may jump over all instructions before this place.
    int skippedUntil = start;
    for (int place = start; place < end; place++) {
      Instruction step = steps.get(place);
      boolean isCertain = place >= skippedUntil;
      if (step instanceof LoadInstruction load) {
        if (isCertain && steps.get(place + 1) instanceof ArrayLoadInstruction) {
          indices.set(load.slot());
        }
      } else if (step instanceof IncrementInstruction increment) {
        int slot = increment.slot();
        (isCertain && increment.constant() != 0 && !stepped.get(slot) ? stepped : spoilt).set(slot);
      } else if (step instanceof StoreInstruction store) {
        spoilt.set(store.slot(), store.slot() + store.typeKind().slotSize());
      }
      for (Label target : Jumps.targets(step)) {
        if (placeOf(target) <= end) {
          skippedUntil = Math.max(skippedUntil, placeOf(target));
        }
      }
    }
    stepped.andNot(spoilt);
    return stepped.intersects(indices);
  }
}
