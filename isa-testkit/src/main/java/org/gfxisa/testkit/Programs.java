package org.gfxisa.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import org.gfxisa.Form;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.Target;
import org.gfxisa.Trait;

/** Generates programs whose instructions depend on each other, with branches and loops. */
final class Programs {
  private static final int LONGEST = 40;
  private static final int FEW_REGISTERS = 8;

  /** An instruction and, if it is a branch, which instruction it goes to. */
  private record Step(Instruction instruction, int target) {}

  private Programs() {}

  static Arbitrary<List<Instruction>> of(Target target) {
    // Forms are grouped by their traits, so that the thousands of VALU forms crowd nothing out.
    Map<String, List<Form>> kinds = new TreeMap<>();
    for (Form form : target.forms()) {
      String mnemonic = form.opcode().mnemonic();
      if (!form.is(Trait.INDIRECT)
          && !mnemonic.equals("s_getpc_b64")
          && !mnemonic.equals("s_clause")) {
        kinds.computeIfAbsent(form.traits().toString(), key -> new ArrayList<>()).add(form);
      }
    }
    List<Arbitrary<? extends Instruction>> choices = new ArrayList<>();
    for (List<Form> forms : kinds.values()) {
      Arbitrary<Instruction> kind = IsaArbitraries.instructions(forms);
      Form first = forms.get(0);
      boolean isCommon =
          first.is(Trait.CONDITIONAL) || (first.traits().size() == 1 && !first.is(Trait.SMEM));
      for (int weight = isCommon ? 4 : 1; weight > 0; weight--) {
        choices.add(kind);
      }
    }
    Arbitrary<Integer> places =
        Arbitraries.integers().between(0, LONGEST).withDistribution(RandomDistribution.uniform());
    return Combinators.combine(Arbitraries.<Instruction>oneOf(choices), places)
        .as((instruction, place) -> new Step(crowded(instruction), place))
        .list()
        .ofMaxSize(LONGEST)
        .withSizeDistribution(RandomDistribution.uniform())
        .map(Programs::linked);
  }

  /** The instruction with its registers among the first few, as far as its rules allow. */
  private static Instruction crowded(Instruction original) {
    Instruction instruction = original;
    List<Operand> operands = original.operands();
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i) instanceof Register register && register.file().isNumbered()) {
        try {
          instruction =
              instruction.withOperand(
                  i,
                  Register.of(register.file(), register.index() % FEW_REGISTERS, register.width()));
        } catch (InstructionException _) {
          // The operand stays where it was, which is as good a case.
        }
      }
    }
    return instruction;
  }

  private static List<Instruction> linked(List<Step> steps) {
    List<Instruction> code = new ArrayList<>();
    List<Integer> targets = new ArrayList<>();
    for (Step step : steps) {
      code.add(step.instruction());
      targets.add(step.target() % steps.size());
    }
    return linked(code, targets);
  }

  /** The code with each direct branch sent to the instruction at the index given for it. */
  static List<Instruction> linked(List<Instruction> code, List<Integer> targets) {
    int[] offsets = new int[code.size() + 1];
    for (int i = 0; i < code.size(); i++) {
      offsets[i + 1] = offsets[i] + code.get(i).size();
    }
    List<Instruction> linked = new ArrayList<>(code);
    for (int i = 0; i < code.size(); i++) {
      Instruction branch = code.get(i);
      if (branch.branchTarget(0).isPresent()) {
        int words = (offsets[targets.get(i)] - offsets[i + 1]) / Integer.BYTES;
        linked.set(i, branch.withOperand(branch.operands().size() - 1, Immediate.ofInt(words)));
      }
    }
    return List.copyOf(linked);
  }
}
