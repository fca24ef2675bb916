package org.gfxisa.kernel.waits;

import java.util.Arrays;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.flow.CodeException;

/** Code laid out with a plan's additions. */
final class Layout extends Corrections {
  /** The new machine code. */
  final byte[] bytes;

  private final Plan plan;

  /** For each step, how far it has moved. */
  private final int[] shifts;

  Layout(Plan plan) {
    super(plan.code);
    this.plan = plan;
    int size = code.size();
    shifts = new int[size + 1];
    int[] changes = findChanges();
    byte[] old = code.toBytes();
    bytes = changes.length == 0 ? old : write(old, changes);
    for (int i = 0; changes.length > 0 && i < size; i++) {
      if (plan.steps.roles[i].countsOnPlace && !plan.isData(i)) {
        correct(i);
      }
    }
  }

  /** Fills the shifts, and returns the steps that have something new before them. */
  private int[] findChanges() {
    int[] changes = new int[16];
    int count = 0;
    int shift = 0;
    int afterPadding = plan.padded.nextSetBit(0) + 1;
    for (int i = 0; i < shifts.length; i++) {
      boolean followsPadding = i == afterPadding && i > 0;
      if (followsPadding || (i < code.size() && plan.remedies[i] != null)) {
        if (followsPadding) {
          shift += plan.padding.size();
          afterPadding = plan.padded.nextSetBit(i) + 1;
        }
        shift += i < code.size() ? plan.bytesBefore(i) : 0;
        changes = count < changes.length ? changes : Arrays.copyOf(changes, 4 * count);
        changes[count++] = i;
      }
      shifts[i] = shift;
    }
    return Arrays.copyOf(changes, count);
  }

  private byte[] write(byte[] old, int[] changes) {
    byte[] out = new byte[offset(code.size())];
    int from = 0;
    int at = 0;
    for (int step : changes) {
      int length = code.offset(step) - from;
      System.arraycopy(old, from, out, at, length);
      from += length;
      at += length;
      if (step > 0 && plan.padded.get(step - 1)) {
        at = code.target().encoder().encode(plan.padding, out, at);
      }
      for (Remedy remedy = step < code.size() ? plan.remedies[step] : null;
          remedy != null;
          remedy = remedy.next) {
        for (int added : remedy.steps) {
          at = code.target().encoder().encode(plan.steps.instruction(added), out, at);
        }
      }
    }
    System.arraycopy(old, from, out, at, old.length - from);
    return out;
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
