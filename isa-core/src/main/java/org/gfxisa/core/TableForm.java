package org.gfxisa.core;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.gfxisa.Argument;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.ModifierSlot;
import org.gfxisa.Opcode;
import org.gfxisa.RegisterFile;
import org.gfxisa.Slot;
import org.gfxisa.Trait;
import org.gfxisa.core.codec.OperandCodec;
import org.gfxisa.spi.FormBits;
import org.jspecify.annotations.Nullable;

/** An opcode in one encoding variant. */
final class TableForm extends Printer implements Form, FormBits {
  final Table table;
  final TableOpcode opcode;
  final long matchLo;

  /** As in the shape, which is two reads further from an iterator over operands. */
  final int operandCount;

  private final int index;

  TableForm(Table table, int index, TableOpcode opcode, Shape shape, int firstWord) {
    super(opcode.mnemonic(), shape, table.glossary(), table.phrases);
    this.table = table;
    this.index = index;
    this.opcode = opcode;
    matchLo = shape.matchLo | Integer.toUnsignedLong(firstWord);
    operandCount = shape.operands.length;
  }

  boolean matches(long lo, long hi) {
    return (lo & shape.maskLo) == matchLo && (hi & shape.maskHi) == shape.matchHi;
  }

  /** The length of an instruction with these bits; 0 if they are not of this form, or illegal. */
  int measure(long lo, long hi, int tail) {
    if (!matches(lo, hi)) {
      return 0;
    }
    int length = shape.size;
    for (Check check : shape.checks) {
      int status = check.status(lo, hi, tail);
      if (status == OperandCodec.ILLEGAL) {
        return 0;
      }
      length = status == OperandCodec.LITERAL ? shape.size + Integer.BYTES : length;
    }
    return length;
  }

  @Override
  public Opcode opcode() {
    return opcode;
  }

  @Override
  public String mnemonic() {
    return opcode.mnemonic() + shape.suffix.strip();
  }

  @Override
  public String encoding() {
    return shape.encoding;
  }

  @Override
  public String variant() {
    return shape.variant;
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public int size() {
    for (OperandSlot slot : shape.operands) {
      if (slot.statusMask() == 0 && slot.status(0, 0, 0) == OperandCodec.LITERAL) {
        return shape.size + Integer.BYTES;
      }
    }
    return shape.size;
  }

  @Override
  public Set<Trait> traits() {
    Set<Trait> traits = EnumSet.allOf(Trait.class);
    traits.removeIf(trait -> !is(trait));
    return Collections.unmodifiableSet(traits);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // Tables are compiled against the same API that reads them.
  public boolean is(Trait trait) {
    return (shape.traits >>> trait.ordinal() & 1) != 0;
  }

  @Override
  public String timingClass() {
    return shape.timing;
  }

  @Override
  public List<Slot> slots() {
    Slot[] slots = new Slot[shape.operands.length];
    for (int i = 0; i < slots.length; i++) {
      slots[i] =
          new SlotView(
              this, shape.operands[i], matchLo | shape.presetLo, shape.matchHi | shape.presetHi);
    }
    return List.of(slots);
  }

  @Override
  public List<ModifierSlot> modifierSlots() {
    return List.of(shape.settings);
  }

  @Override
  public int constantBusLimit() {
    return shape.constantBusLimit;
  }

  @Override
  public Instruction create(List<? extends Argument> arguments) {
    return Draft.of(arguments).build(new TableForm[] {this});
  }

  @Override
  public Optional<String> refusal(List<? extends Argument> arguments) {
    return Draft.of(arguments).refusal(new TableForm[] {this});
  }

  @Override
  public long bitsOf(Instruction instruction) {
    return instruction instanceof TableInstruction own
        ? own.lo
        : (long) instruction.word(1) << Integer.SIZE | Integer.toUnsignedLong(instruction.word(0));
  }

  @Override
  public @Nullable RegisterField registerField(int operand, long bits) {
    return SlotBits.registerField(shape.operands[operand], bits);
  }

  @Override
  public Set<RegisterFile> possibleFiles(int operand) {
    return SlotBits.possibleFiles(shape.operands[operand]);
  }

  @Override
  public long operandBits(int operand) {
    return SlotBits.of(shape.operands[operand]);
  }

  @Override
  public long modifierBits(String name) {
    int index = shape.setting(name);
    return index < 0 ? 0 : SlotBits.of(shape.settings[index].field);
  }

  @Override
  public String toString() {
    return opcode.mnemonic() + " (" + shape.variant + ")";
  }
}
