package jarena.rewrite;

import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.util.ArrayList;
import java.util.List;

/** Where instructions jump to. */
final class Jumps {
  private Jumps() {}

  /** Returns the targets of a branch or a switch, and nothing for any other instruction. */
  static List<Label> targets(Instruction instruction) {
    if (instruction instanceof BranchInstruction branch) {
      return List.of(branch.target());
    }
    if (instruction instanceof TableSwitchInstruction choice) {
      return targets(choice.defaultTarget(), choice.cases());
    }
    if (instruction instanceof LookupSwitchInstruction choice) {
      return targets(choice.defaultTarget(), choice.cases());
    }
    return List.of();
  }

  private static List<Label> targets(Label otherwise, List<SwitchCase> cases) {
    List<Label> targets = new ArrayList<>(List.of(otherwise));
    for (SwitchCase option : cases) {
      targets.add(option.target());
    }
    return targets;
  }
}
