package org.gfxisa.kernel.pipeline;

import java.util.List;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.ModifierSlot;
import org.gfxisa.Target;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Variants;
import org.gfxisa.kernel.facts.Access;
import org.gfxisa.kernel.facts.CounterTable;
import org.gfxisa.kernel.facts.Counters;
import org.gfxisa.kernel.facts.Subject;
import org.gfxisa.spi.FormBits;
import org.gfxisa.spi.TimingRules;
import org.gfxisa.timing.Timing;
import org.gfxisa.timing.TimingModel;
import org.gfxisa.timing.TimingTable;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Operation}s of a target under one model. Safe to share between threads. */
final class Operations {
  final TimingTable table;
  final Counters counters;
  final boolean isLlvm;

  private final CounterTable memory;
  private final Variants<Reading> readings;

  /** Where llvm-mca sees counters and registers otherwise; null under the default model. */
  private final @Nullable TimingRules llvmRules;

  Operations(Target target, TimingModel model) {
    table = TimingTable.of(target, model);
    memory = new CounterTable(target);
    counters = memory.counters;
    isLlvm = model == TimingModel.LLVM;
    llvmRules = isLlvm ? TimingRules.llvmDependences(target) : null;
    readings = new Variants<>(target);
  }

  @SuppressWarnings("ReferenceEquality") // A target has one object for each form.
  Reading reading(Instruction instruction, long bits) {
    Form form = instruction.form();
    Reading known = readings.has(form.index()) ? readings.find(form.index(), bits) : null;
    return known != null && known.form == form ? known : learn(instruction, bits);
  }

  private Reading learn(Instruction instruction, long bits) {
    // This refuses an instruction of another target.
    table.timing(instruction);
    int[] effects = EffectList.of(instruction);
    Subject subject = new Subject(memory, instruction, effects);
    List<List<String>> rows = llvmRows(instruction);
    LlvmRegisters registers = isLlvm ? new LlvmRegisters(instruction, rows) : null;
    Operation operation =
        operation(subject, rows, registers == null ? effects : registers.implicit);
    long relevant = subject.relevantBits();
    if (!table.isUniform(instruction.form())) {
      relevant |= settingBits(instruction.form());
    }
    Reading reading = new Reading(instruction, effects, operation, relevant, registers);
    readings.add(reading, bits);
    return reading;
  }

  /** The bits of a form's modifiers, and of its operands that are no registers. */
  private static long settingBits(Form form) {
    FormBits layout = (FormBits) form;
    long bits = 0;
    for (ModifierSlot slot : form.modifierSlots()) {
      bits |= layout.modifierBits(slot.modifierNames().get(0));
    }
    for (int i = 0; i < form.slots().size(); i++) {
      bits |= layout.possibleFiles(i).isEmpty() ? layout.operandBits(i) : 0;
    }
    return bits;
  }

  Operation operation(Instruction instruction, Reading reading) {
    return reading.operation != null ? reading.operation : ownOperation(instruction, reading);
  }

  private Operation ownOperation(Instruction instruction, Reading reading) {
    int[] effects = EffectList.of(instruction);
    return operation(
        new Subject(memory, instruction, effects),
        llvmRows(instruction),
        reading.llvm == null ? effects : reading.llvm.implicit);
  }

  private List<List<String>> llvmRows(Instruction instruction) {
    return llvmRules == null ? List.of() : llvmRules.rows(instruction.form());
  }

  private Operation operation(Subject subject, List<List<String>> llvmRows, int[] effects) {
    Instruction instruction = subject.instruction;
    Timing timing = table.timing(instruction);
    if (isLlvm) {
      return new Operation(
          instruction.form(),
          timing,
          LlvmCounters.counted(llvmRows, counters),
          LlvmCounters.limits(instruction, llvmRows, counters),
          effects);
    }
    int counted = 0;
    for (Access access : subject.accesses()) {
      counted |= 1 << access.counter;
    }
    return new Operation(instruction.form(), timing, counted, subject.limits, effects);
  }
}
