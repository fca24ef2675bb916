package org.gfxisa.kernel.facts;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Operand;
import org.gfxisa.Slot;
import org.jspecify.annotations.Nullable;

/**
 * One instruction while the tables are asked about it. It keeps the probes that were consulted:
 * every instruction of the form that answers them alike gets the same answers.
 */
public final class Subject implements Classes.Answers {
  public final Instruction instruction;
  public final List<Slot> slots;
  public final int[] effects;

  /** What the instruction waits for, as {@link Counters} packs it. */
  public final long limits;

  final List<Probe> consulted = new ArrayList<>();

  /** Whether the answers hold for no other instruction. */
  boolean isUnique;

  private final CounterTable table;
  private final Classes.Membership membership;

  public Subject(CounterTable table, Instruction instruction, int[] effects) {
    this.table = table;
    this.instruction = instruction;
    this.effects = effects;
    slots = instruction.form().slots();
    membership = table.classes.new Membership(instruction.form(), this);
    limits = table.counters.limitsOf(instruction, this);
    isUnique = table.counters.isWait(instruction.opcode());
  }

  public boolean is(int instructionClass) {
    return membership.has(instructionClass);
  }

  /** The kinds of access that it is. */
  public List<Access> accesses() {
    List<Access> kinds = new ArrayList<>();
    for (Access access : table.accesses) {
      if (access.instructions >= 0 && is(access.instructions)) {
        kinds.add(access);
      }
    }
    return kinds;
  }

  /** An operand, on whose value the answers then depend. */
  public Operand operand(int index) {
    isUnique = true;
    return instruction.operands().get(index);
  }

  /** The bits on which the answers so far depend, beside registers; or {@link FormBits#BEYOND}. */
  public long relevantBits() {
    long bits = isUnique ? Integer.toUnsignedLong(-1) : 0;
    for (Probe probe : consulted) {
      bits |= probe.bits(instruction);
    }
    return bits;
  }

  /** Whether the answers so far also depend on {@link Probe#overwrittenSources}. */
  public boolean dependsOnOverwrittenSources() {
    for (Probe probe : consulted) {
      if (probe.comparesRegisters()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean holds(String question) {
    int counter = table.counters.find(question.substring(0, Probe.operatorAt(question)));
    if (counter >= 0) {
      return Probe.compare(question, Counters.limit(limits, counter));
    }
    @Nullable Probe probe = Probe.bind(question, instruction, slots);
    if (probe == null) {
      return false;
    }
    consulted.add(probe);
    return probe.holds(instruction, effects);
  }
}
