package org.gfxisa.kernel.waits;

import java.util.Arrays;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.flow.CodeException;

/** Code laid out with a plan's additions. */
final class Layout extends Corrections {
  /** The new machine code, in its first {@link #length} bytes. */
  byte[] bytes;

  int length;

  private final Plan plan;

  /** For each step, how far it has moved. */
  private final int[] shifts;

  Layout(Plan plan) {
    super(plan.code);
    this.plan = plan;
    int size = code.size();
    shifts = new int[size + 1];
    byte[] old = code.toBytes();
    bytes = new byte[old.length + old.length / 4];
    int padded = plan.padded.nextSetBit(0);
    for (int from = 0, step = -1; step < size; ) {
      step = plan.remedies.next(step + 1, padded < 0 ? size : padded + 1);
      int end = code.offset(step);
      reserve(end - from);
      System.arraycopy(old, from, bytes, length, end - from);
      length += end - from;
      from = end;
      if (padded >= 0 && step == padded + 1) {
        append(plan.padding);
        padded = plan.padded.nextSetBit(step);
      }
      appendRemedies(step);
      shifts[step] = length - end;
    }
    for (int i = 0, shift = 0; i <= size; i++) {
      shift = Math.max(shift, shifts[i]);
      shifts[i] = shift;
    }
    for (int i = 0; length > old.length && i < size; i++) {
      if (plan.steps.roles[i].countsOnPlace && !plan.isData(i)) {
        correct(i);
      }
    }
  }

  private void appendRemedies(int step) {
    for (Remedy remedy = plan.remedies.get(step); remedy != null; remedy = remedy.next) {
      for (int added : remedy.steps) {
        append(plan.steps.instruction(added));
      }
    }
  }

  private void append(Instruction instruction) {
    reserve(instruction.size());
    length = code.target().encoder().encode(instruction, bytes, length);
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, length + more + length / 4);
    }
  }

  @Override
  int offset(int index) {
    return code.offset(index) + shifts[index];
  }

  @Override
  int label(int index) {
    return index == 0
        ? 0
        : code.offset(index)
            + shifts[index - 1]
            + (plan.padded.get(index - 1) ? plan.padding.size() : 0);
  }

  @Override
  void replace(int index, Instruction instruction) {
    code.target().encoder().encode(instruction, bytes, offset(index));
  }

  @Override
  void redirect(int index, int words) {
    if (words == plan.faultyDistance && BranchPadding.isExposed(plan, index)) {
      throw new CodeException(
          code.offset(index),
          "with the waits added, this branch out of the code would go "
              + words
              + " words, which the hardware gets wrong");
    }
    // The distance is the low half of the first word.
    bytes[offset(index)] = (byte) words;
    bytes[offset(index) + 1] = (byte) (words >> Byte.SIZE);
  }
}
