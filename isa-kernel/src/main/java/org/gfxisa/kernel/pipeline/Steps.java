package org.gfxisa.kernel.pipeline;

import java.util.BitSet;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Effects;

/** A block taken apart into flat arrays, for a {@link Machine} to run. Immutable. */
final class Steps {
  final Operations source;
  final int size;
  final Operation[] operations;

  /** Each instruction's {@link Step}. */
  final long[] steps;

  /** The lists of the steps that are not plain. */
  final int[] effects;

  Steps(Operations source, List<? extends Instruction> block) {
    this.source = source;
    size = block.size();
    operations = new Operation[size];
    steps = new long[size];
    StepMaker maker = new StepMaker();
    int index = 0;
    for (Instruction instruction : block) {
      add(instruction, index++, maker);
    }
    effects = maker.effects;
  }

  private void add(Instruction instruction, int index, StepMaker maker) {
    long bits = EffectList.bitsOf(instruction);
    Reading reading = source.reading(instruction, bits);
    Operation operation = source.operation(instruction, reading);
    long step = reading.plainStep(bits);
    if (!Step.isPlain(step)) {
      step = maker.make(instruction, bits, reading, operation);
      maker.confirm();
    }
    operations[index] = operation;
    steps[index] = step;
  }

  /** The units of the registers that anything here writes. */
  BitSet written() {
    BitSet units = new BitSet(Register.UNITS);
    for (int effect : effects) {
      if ((effect & Effects.WRITES) != 0) {
        include(effect, units);
      }
    }
    for (long step : steps) {
      for (int place = Step.READS; Step.isPlain(step) && place < Step.PLACES; place++) {
        include(Step.range(step, place), units);
      }
    }
    return units;
  }

  private static void include(int range, BitSet units) {
    units.set(Effects.unit(range), Effects.unit(range) + Effects.width(range));
  }

  int longestReadDelay() {
    int longest = 0;
    for (int i = 0; i < size; i++) {
      longest = Math.max(longest, operations[i].timing.readDelay());
    }
    return longest;
  }
}
