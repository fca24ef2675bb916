package org.gfxisa.kernel.waits;

import java.util.BitSet;
import org.gfxisa.Instruction;
import org.gfxisa.Trait;
import org.gfxisa.kernel.flow.Code;

/** Finds the branches that need an {@code s_nop} after them, to go another distance. */
final class BranchPadding {
  static final String RULE = "branch-offset";

  private BranchPadding() {}

  /** Whether an instruction is a branch of a distance in words, unless that is 0. */
  static boolean goes(Instruction instruction, int words) {
    return words != 0
        && !instruction.is(Trait.CALL)
        && instruction.branchTarget(-instruction.size()).orElse(0) == (long) words * Integer.BYTES;
  }

  /**
   * The branches that would go the faulty distance once a plan's waits are in. That distance is
   * forward, so only later padding changes it, and one pass from the end settles all.
   */
  static BitSet of(Plan plan, int faultyDistance) {
    BitSet padded = new BitSet();
    if (faultyDistance == 0) {
      return padded;
    }
    Code code = plan.code;
    int[] toEnd = new int[code.size() + 1];
    for (int i = code.size() - 1; i >= 0; i--) {
      int length = code.offset(i + 1) - code.offset(i) + plan.bytesBefore(i);
      Instruction branch =
          plan.steps.roles[i].branches && !plan.isData(i) ? code.instruction(i) : null;
      if (branch != null && !branch.is(Trait.CALL)) {
        int target = code.indexAt(branch.branchTarget(code.offset(i)).orElse(-1));
        if (target > i && toEnd[i + 1] - toEnd[target] == faultyDistance * Integer.BYTES) {
          padded.set(i);
          length += Integer.BYTES;
        }
      }
      toEnd[i] = toEnd[i + 1] + length;
    }
    return padded;
  }
}
