package org.gfxisa.kernel.waits;

import java.util.BitSet;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.flow.CodeException;
import org.jspecify.annotations.Nullable;

/** Code laid out with a plan's additions. */
final class Layout extends Corrections {
  /** By old index, the new index; the last is the new size. */
  final int[] indices;

  private final @Nullable Instruction[] corrected;

  Layout(Plan plan) {
    super(plan.code);
    int size = code.size();
    indices = new int[size + 1];
    corrected = new Instruction[size];
    BitSet placed = new BitSet(size);
    int added = 0;
    int shift = 0;
    for (int i = 0; i < size; i++) {
      labels[i] = code.offset(i) + shift;
      for (Remedy remedy = plan.remedies[i]; remedy != null; remedy = remedy.next) {
        for (int step : remedy.steps) {
          shift += plan.steps.instruction(step).size();
          added++;
        }
      }
      indices[i] = i + added;
      offsets[i] = code.offset(i) + shift;
      if (plan.steps.roles[i].countsOnPlace && !plan.isData(i)) {
        placed.set(i);
        if (plan.padded.get(i)) {
          shift += plan.padding.size();
          added++;
        }
      }
    }
    indices[size] = size + added;
    offsets[size] = code.offset(size) + shift;
    labels[size] = offsets[size];
    for (int i = added == 0 ? -1 : placed.nextSetBit(0); i >= 0; i = placed.nextSetBit(i + 1)) {
      correct(i);
      Instruction branch = corrected[i];
      if (branch != null && BranchPadding.goes(branch, plan.faultyDistance)) {
        throw new CodeException(
            code.offset(i),
            "with the waits added, this branch out of the code would go "
                + plan.faultyDistance
                + " words, which the hardware gets wrong");
      }
    }
  }

  @Override
  void replace(int index, Instruction instruction) {
    corrected[index] = instruction;
  }

  /** One of the code's own steps as it now is; null for data. */
  @Nullable Instruction instruction(int index) {
    return corrected[index] != null ? corrected[index] : code.instruction(index);
  }
}
