package org.gfxisa.kernel.build;

import java.util.OptionalLong;
import org.gfxisa.Instruction;
import org.gfxisa.Trait;
import org.gfxisa.emit.EmittedCode;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.gfxisa.kernel.waits.FixedCode;
import org.gfxisa.kernel.waits.RuleSet;
import org.gfxisa.kernel.waits.Waits;

/** Puts the waits into emitted code. */
final class SafeCode {
  /** The builder's user writes no waits, so a barrier must be taken to guard what is in LDS. */
  private static final RuleSet RULES = RuleSet.STANDARD.with("barrier");

  private SafeCode() {}

  /** Blames the instruction at an offset. */
  private static KernelException fault(String kernel, EmittedCode code, int offset, String reason) {
    int number = code.numberAt(offset).orElse(-1);
    String use =
        code.labelUsedBy(number).map(label -> ", which uses the label '" + label + "'").orElse("");
    return new KernelException(
        kernel, (number < 0 ? "offset " + offset : "instruction " + number) + use + ": " + reason);
  }

  static EmittedCode of(String kernel, EmittedCode written, Code steps) {
    requireEnd(kernel, steps);
    requireBranchesInside(kernel, written, steps);
    FixedCode fixed;
    try {
      fixed = Waits.fix(steps, RULES);
    } catch (CodeException e) {
      throw fault(kernel, written, e.offset(), e.reason());
    }
    if (!fixed.isChanged()) {
      return written;
    }
    Indices starts = new Indices(steps);
    Indices labels = new Indices(steps);
    return written.spread(
        fixed.toBytes(),
        offset -> fixed.offsetOf(starts.at(offset)),
        offset -> fixed.labelOffsetOf(labels.at(offset)));
  }

  /** A wave that runs past the end would run whatever is there. */
  private static void requireEnd(String kernel, Code steps) {
    for (int index = steps.size() - 1; index >= 0; index--) {
      Instruction last = steps.instruction(index);
      if (last != null && !last.is(Trait.WAIT)) {
        if (last.is(Trait.END)
            || (last.is(Trait.BRANCH) && !last.is(Trait.CONDITIONAL) && !last.is(Trait.CALL))) {
          return;
        }
        if (!last.opcode().mnemonic().equals("s_code_end")) {
          break;
        }
      }
    }
    throw new KernelException(kernel, "a wave could run past the end of its code; add s_endpgm");
  }

  private static void requireBranchesInside(String kernel, EmittedCode written, Code steps) {
    for (int index = 0; index < steps.size(); index++) {
      OptionalLong offset = steps.branchTarget(index);
      if (offset.isPresent()) {
        int target = steps.indexAt(offset.getAsLong());
        if (target < 0 || target == steps.size()) {
          throw fault(
              kernel, written, steps.offset(index), "no instruction starts where it branches to");
        }
      }
    }
  }

  /** Finds the steps at offsets that never decrease, without a search for each. */
  private static final class Indices {
    private final Code steps;
    private int index;

    Indices(Code steps) {
      this.steps = steps;
    }

    int at(int offset) {
      while (steps.offset(index) < offset) {
        index++;
      }
      return index;
    }
  }
}
