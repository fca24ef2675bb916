package org.gfxisa.kernel.flow;

import java.util.Objects;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.kernel.facts.PerTarget;

/** What each form of a target does to the flow of control, as a set of bits. */
final class Controls {
  /** Alone, it stands for a form that does nothing to it. */
  static final int KNOWN = 1;

  /** The end of the wave, or data. */
  static final int STOPS = 1 << 1;

  static final int BRANCH = 1 << 2;
  static final int DIRECT = 1 << 3;
  static final int CONDITIONAL = 1 << 4;
  static final int CALL = 1 << 5;
  static final int GET_PC = 1 << 6;
  static final int INDIRECT = 1 << 7;

  private static final PerTarget<Controls> ALL =
      new PerTarget<>() {
        @Override
        protected Controls create(Target target) {
          return new Controls(target);
        }
      };

  /** By one more than the form's index. Threads may race to fill it: the values are equal. */
  private final byte[] byForm;

  private Controls(Target target) {
    byForm = new byte[target.forms().size() + 1];
    byForm[0] = KNOWN | STOPS;
  }

  static Controls of(Target target) {
    return ALL.get(target);
  }

  int of(Code code, int index) {
    int known = Byte.toUnsignedInt(byForm[code.formIndex(index) + 1]);
    return known != 0 ? known : learn(Objects.requireNonNull(code.instruction(index)));
  }

  private int learn(Instruction instruction) {
    int bits =
        KNOWN
            | (instruction.is(Trait.END) ? STOPS : 0)
            | (instruction.is(Trait.BRANCH) ? BRANCH : 0)
            | (instruction.branchTarget(0).isPresent() ? DIRECT : 0)
            | (instruction.is(Trait.CONDITIONAL) ? CONDITIONAL : 0)
            | (instruction.is(Trait.CALL) ? CALL : 0)
            | (instruction.is(Trait.INDIRECT) ? INDIRECT : 0)
            | (PcAddress.isStart(instruction) ? GET_PC : 0);
    byForm[instruction.form().index() + 1] = (byte) bits;
    return bits;
  }
}
