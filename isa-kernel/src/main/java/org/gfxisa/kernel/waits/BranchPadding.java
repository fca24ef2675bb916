package org.gfxisa.kernel.waits;

import java.util.BitSet;
import org.gfxisa.kernel.flow.Code;

/** Finds the branches that need an {@code s_nop} after them, to go another distance. */
final class BranchPadding {
  static final String RULE = "branch-offset";

  private BranchPadding() {}

  /** Whether a step is a branch of a kind that the fault affects, on a target that has it. */
  static boolean isExposed(Plan plan, int index) {
    return plan.faultyDistance != 0
        && plan.code.branchTarget(index).isPresent()
        && !plan.steps.roles[index].calls
        && !plan.isData(index);
  }

  /**
   * The branches that would go the faulty distance once a plan's waits are in. That distance is
   * forward, so only later padding changes it, and one pass from the end settles all.
   */
  static BitSet of(Plan plan) {
    BitSet padded = new BitSet();
    if (plan.faultyDistance == 0) {
      return padded;
    }
    Code code = plan.code;
    int[] toEnd = new int[code.size() + 1];
    for (int i = code.size() - 1; i >= 0; i--) {
      int length = code.offset(i + 1) - code.offset(i) + plan.bytesBefore(i);
      if (isExposed(plan, i)) {
        int target = code.indexAt(code.branchTarget(i).getAsLong());
        if (target > i && toEnd[i + 1] - toEnd[target] == plan.faultyDistance * Integer.BYTES) {
          padded.set(i);
          length += Integer.BYTES;
        }
      }
      toEnd[i] = toEnd[i + 1] + length;
    }
    return padded;
  }
}
