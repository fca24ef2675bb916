package org.gfxisa.kernel.pipeline;

import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.effects.Variant;
import org.gfxisa.spi.FormBits;
import org.jspecify.annotations.Nullable;

/**
 * A variant with its operation. If its effects fit a {@linkplain Steps plain step}, their look-up
 * is unrolled: three reads and two writes from tables, and two more reads that are fixed.
 */
final class Reading extends Variant {
  private static final int FIXED_READS = 2;

  final Form form;

  /** Null if the bits that it tests do not decide that. */
  final @Nullable Operation operation;

  /** Null unless the model is LLVM's. */
  final @Nullable LlvmRegisters llvm;

  private final boolean isPlain;
  private final int[] read0;
  private final int[] read1;
  private final int[] read2;
  private final int[] write0;
  private final int[] write1;
  private final int readShift0;
  private final int readShift1;
  private final int readShift2;
  private final int writeShift0;
  private final int writeShift1;
  private final int read3;
  private final int read4;

  Reading(
      Instruction sample,
      int[] effects,
      Operation operation,
      long relevant,
      @Nullable LlvmRegisters llvm) {
    super(sample, effects, relevant == FormBits.BEYOND ? 0 : relevant);
    form = sample.form();
    this.operation = relevant == FormBits.BEYOND ? null : operation;
    this.llvm = llvm;
    int[] reads = having(Effects.READS);
    int[] writes = having(Effects.WRITES);
    int looked = Math.min(reads.length, Steps.READS - FIXED_READS);
    boolean fits = reads.length <= Steps.READS && writes.length <= Steps.WRITES;
    for (int i = looked; i < reads.length; i++) {
      fits &= operands[reads[i]] == Effects.IMPLICIT;
    }
    isPlain =
        fits
            && isRegular
            && llvm == null
            && this.operation != null
            && operation.timing.readDelay() == 0;
    read0 = table(at(reads, 0));
    read1 = table(at(reads, 1));
    read2 = table(at(reads, 2));
    write0 = table(at(writes, 0));
    write1 = table(at(writes, 1));
    readShift0 = shift(at(reads, 0));
    readShift1 = shift(at(reads, 1));
    readShift2 = shift(at(reads, 2));
    writeShift0 = shift(at(writes, 0));
    writeShift1 = shift(at(writes, 1));
    read3 = table(at(reads, 3))[0];
    read4 = table(at(reads, 4))[0];
  }

  private static int at(int[] indices, int position) {
    return position < indices.length ? indices[position] : -1;
  }

  /** Writes an instruction's plain step, and tells whether it has one and that is known. */
  boolean readPlain(long bits, int[] out, int at) {
    int first = entry(read0, bits >>> readShift0);
    int second = entry(read1, bits >>> readShift1);
    int third = entry(read2, bits >>> readShift2);
    int result = entry(write0, bits >>> writeShift0);
    int carry = entry(write1, bits >>> writeShift1);
    out[at + 6] = carry;
    out[at + 5] = result;
    out[at + 4] = read4;
    out[at + 3] = read3;
    out[at + 2] = third;
    out[at + 1] = second;
    out[at] = first;
    // Less one, an effect is negative if it is unusual or not known.
    int odd = (first - 1) | (second - 1) | (third - 1) | (result - 1) | (carry - 1) | read3 | read4;
    return isPlain && odd >= 0;
  }
}
