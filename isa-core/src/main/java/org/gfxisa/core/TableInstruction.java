package org.gfxisa.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.gfxisa.Argument;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.RegisterEffect;
import org.gfxisa.core.codec.NumberCodec;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A form and its bits, in 32 bytes for all but the longest. The bits past its size are whatever
 * followed it in the input, which saves the decoder clearing them; nothing shows them.
 */
sealed class TableInstruction implements Instruction {
  private static final int SHORT = 3 * Integer.BYTES;

  final TableForm form;
  final long lo;
  final int size;
  private final int third;

  /** One of more than three words. */
  private static final class Wide extends TableInstruction {
    private final int fourth;
    private final int fifth;

    Wide(TableForm form, long lo, long hi, int tail, int size) {
      super(form, lo, (int) hi, size);
      fourth = (int) (hi >>> Integer.SIZE);
      fifth = tail;
    }

    @Override
    long hi() {
      return (long) fourth << Integer.SIZE | super.hi();
    }

    @Override
    int tail() {
      return fifth;
    }
  }

  /** One of up to three words. */
  TableInstruction(TableForm form, long lo, int third, int size) {
    this.lo = lo;
    this.third = third;
    this.size = size;
    this.form = form;
  }

  static TableInstruction of(TableForm form, long lo, long hi, int tail, int size) {
    return size <= SHORT
        ? new TableInstruction(form, lo, (int) hi, size)
        : new Wide(form, lo, hi, tail, size);
  }

  /** Bits 64 to 127. */
  long hi() {
    return Integer.toUnsignedLong(third);
  }

  /** The fifth word. */
  int tail() {
    return 0;
  }

  static int word(long lo, long hi, int tail, int size, int index) {
    return switch (index < (size + 3) / Integer.BYTES ? index : -1) {
      case 0, 1 -> (int) (lo >>> (Integer.SIZE * index));
      case 2, 3 -> (int) (hi >>> (Integer.SIZE * (index - 2)));
      case 4 -> tail;
      default -> 0;
    };
  }

  /** The literal, if there is one: it is then the last word. */
  int literal() {
    return (int) (size == Long.BYTES ? lo >>> Integer.SIZE : third);
  }

  @Override
  public Form form() {
    return form;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int word(int index) {
    return word(lo, hi(), tail(), size, index);
  }

  @Override
  public List<Operand> operands() {
    return new OperandList(this);
  }

  @Override
  public List<Modifier> modifiers() {
    List<Modifier> modifiers = new ArrayList<>();
    for (Setting setting : form.shape.settings) {
      int value = setting.field.read(lo, hi());
      if (value != setting.defaultValue || setting.isRequired()) {
        modifiers.add(setting.codec.decode(value));
      }
    }
    return Collections.unmodifiableList(modifiers);
  }

  @Override
  public OptionalLong modifier(String name) {
    for (Setting setting : form.shape.settings) {
      if (setting.codec.hasName(name)) {
        Modifier modifier = setting.codec.decode(setting.field.read(lo, hi()));
        return modifier.name().equals(name)
            ? OptionalLong.of(modifier.value())
            : OptionalLong.empty();
      }
    }
    return OptionalLong.empty();
  }

  @Override
  public Instruction withOperand(int index, Operand operand) {
    return Edits.withOperand(this, index, operand);
  }

  @Override
  public Instruction withModifier(Modifier modifier) {
    return Edits.withModifier(this, modifier);
  }

  @Override
  public OptionalLong branchTarget(long address) {
    int index = form.shape.branchOperand;
    if (index < 0) {
      return OptionalLong.empty();
    }
    OperandSlot slot = form.shape.operands[index];
    long words = ((NumberCodec) slot.codec).number(slot.read(lo, hi(), tail()));
    return OptionalLong.of(address + size + Integer.BYTES * words);
  }

  @Override
  public void forEachEffect(RegisterEffect.Visitor visitor) {
    Effects.visit(form.shape, lo, hi(), tail(), visitor);
  }

  @Override
  public List<Instruction> components() {
    return form.shape.secondHalf == 0 ? List.of(this) : Pairs.split(this);
  }

  @Override
  public Optional<String> violation() {
    List<Argument> arguments = new ArrayList<>(operands());
    arguments.addAll(modifiers());
    return form.refusal(arguments);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof TableInstruction that)
        || form.table != that.form.table
        || size != that.size) {
      return false;
    }
    for (int i = 0; i < size / Integer.BYTES; i++) {
      if (word(i) != that.word(i)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = 0; i < size / Integer.BYTES; i++) {
      hash = (hash + word(i)) * 0x9e3779b9;
    }
    return hash;
  }

  @Override
  public String toString() {
    TextBuffer out = Scratch.empty();
    form.print(lo, hi(), tail(), out);
    return out.toString();
  }
}
