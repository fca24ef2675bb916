package org.gfxisa.kernel.pipeline;

import java.util.Arrays;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.effects.Variant;
import org.gfxisa.spi.FormBits;
import org.jspecify.annotations.Nullable;

/**
 * A variant with its operation. If its effects fit a plain {@link Step}, their look-up is unrolled.
 */
final class Reading extends Variant {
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

  /** The second write if no operand chooses it, as few do; otherwise 0. */
  private final int fixedCarry;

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
    int[] reads = withoutStanding(having(Effects.READS));
    int[] writes = having(Effects.WRITES);
    isPlain =
        reads.length <= Step.READS
            && writes.length <= Step.PLACES - Step.READS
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
    fixedCarry = write1.length == 1 ? write1[0] : 0;
  }

  private int[] withoutStanding(int[] reads) {
    int count = 0;
    for (int read : reads) {
      if (operands[read] != Effects.IMPLICIT || !Operation.isStanding(tables[read][0])) {
        reads[count++] = read;
      }
    }
    return Arrays.copyOf(reads, count);
  }

  private static int at(int[] indices, int position) {
    return position < indices.length ? indices[position] : -1;
  }

  /** An instruction's plain step; negative if it has none, or that is not known. */
  long plainStep(long bits) {
    // An effect is positive unless it is unusual or not known. Testing each at once keeps the JIT
    // from putting off its load and running out of registers.
    int first = entry(read0, bits >>> readShift0);
    if (first <= 0 || !isPlain) {
      return -1;
    }
    int second = entry(read1, bits >>> readShift1);
    if (second <= 0) {
      return -1;
    }
    int third = entry(read2, bits >>> readShift2);
    if (third <= 0) {
      return -1;
    }
    int result = entry(write0, bits >>> writeShift0);
    if (result <= 0) {
      return -1;
    }
    int carry = fixedCarry > 0 ? fixedCarry : entry(write1, bits >>> writeShift1);
    return carry <= 0 ? -1 : Step.of(first, second, third, result, carry);
  }
}
