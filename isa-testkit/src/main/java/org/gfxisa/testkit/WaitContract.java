package org.gfxisa.testkit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import net.jqwik.api.Arbitrary;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.waits.FixedCode;
import org.gfxisa.kernel.waits.Waits;

/**
 * What the fixer promises of any code, under any target's table of waits: its output has no
 * findings, fixing twice changes nothing, each branch keeps its target, and taking out any wait
 * that it added brings a finding back.
 */
public final class WaitContract {
  private WaitContract() {}

  /** Short kernels that are crowded into few registers, with branches and loops. They shrink. */
  public static Arbitrary<List<Instruction>> kernels(Target target) {
    return Programs.of(target);
  }

  /**
   * Checks the promises on one kernel, whose direct branches must stay inside it.
   *
   * @return how many instructions the fixer added
   * @throws AssertionError at the first broken promise
   */
  public static int verify(Target target, List<Instruction> kernel) {
    Code original = Code.ofKernel(target, kernel);
    FixedCode fixed = Waits.fix(original);
    List<Instruction> safe = fixed.instructions();
    Code code = Code.ofKernel(target, safe);
    Expect.equal(List.of(), Waits.check(code), "the findings in " + safe);
    Expect.equal(safe, Waits.fix(code).instructions(), "the code when fixed again");
    Expect.equal(
        Waits.check(original).isEmpty(),
        safe.equals(kernel),
        "whether " + kernel + " is unchanged");
    BitSet added = new BitSet();
    added.set(0, safe.size());
    for (int i = 0; i < kernel.size(); i++) {
      added.clear(fixed.indexOf(i));
      OptionalLong before = kernel.get(i).branchTarget(original.offset(i));
      if (before.isPresent()) {
        Expect.equal(
            OptionalLong.of(fixed.labelOffsetOf(original.indexAt(before.getAsLong()))),
            safe.get(fixed.indexOf(i)).branchTarget(fixed.offsetOf(i)),
            "the target of instruction " + i + " in " + safe);
      }
    }
    added.stream()
        .forEach(index ->
            Expect.that(
                !Waits.check(without(code, safe, index)).isEmpty(),
                "instruction " + index + " is needed in " + safe));
    return added.cardinality();
  }

  private static Code without(Code code, List<Instruction> instructions, int index) {
    List<Integer> targets = new ArrayList<>();
    for (int i = 0; i < instructions.size(); i++) {
      int target = code.indexAt(instructions.get(i).branchTarget(code.offset(i)).orElse(0));
      targets.add(target > index ? target - 1 : target);
    }
    List<Instruction> rest = new ArrayList<>(instructions);
    rest.remove(/* index */ index);
    targets.remove(/* index */ index);
    return Code.ofKernel(code.target(), Programs.linked(rest, targets));
  }
}
