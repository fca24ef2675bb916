package org.gfxisa.core;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Argument;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Modified;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.Source;
import org.gfxisa.VectorRegister;
import org.gfxisa.core.codec.SourceCodec;

/** Makes an instruction that differs from another in one argument. */
final class Edits {
  private Edits() {}

  static Instruction withOperand(TableInstruction old, int index, Operand operand) {
    List<Operand> operands = new ArrayList<>(old.operands());
    if (index < 0 || index >= operands.size()) {
      throw new InstructionException("'" + old + "' has no operand " + index);
    }
    Operand before = operands.set(index, operand);
    // A register's half is also a bit of op_sel, which must follow it.
    long halfBit = isHalf(before) || isHalf(operand) ? halfBit(old.form.shape.operands[index]) : 0;
    long lo = isHigh(operand) ? old.lo | halfBit : old.lo & ~halfBit;
    List<Argument> arguments = new ArrayList<>(operands);
    arguments.addAll(TableInstruction.of(old.form, lo, old.hi(), old.tail(), old.size).modifiers());
    return rebuild(old, arguments);
  }

  static Instruction withModifier(TableInstruction old, Modifier modifier) {
    Shape shape = old.form.shape;
    int replaced = shape.setting(modifier.name());
    List<Argument> arguments = new ArrayList<>();
    for (int i = 0; i < shape.operands.length; i++) {
      Operand operand = old.operands().get(i);
      boolean follows =
          replaced >= 0
              && (shape.settings[replaced].field.maskLo & halfBit(shape.operands[i])) != 0;
      arguments.add(follows ? withoutHalf(operand) : operand);
    }
    for (Modifier other : old.modifiers()) {
      if (shape.setting(other.name()) != replaced) {
        arguments.add(other);
      }
    }
    arguments.add(modifier);
    return rebuild(old, arguments);
  }

  private static Instruction rebuild(TableInstruction old, List<Argument> arguments) {
    Draft draft = Draft.of(arguments);
    return draft.bind(old.form)
        ? draft.instruction(old.form)
        : draft.build(old.form.opcode.formArray());
  }

  private static long halfBit(OperandSlot slot) {
    return slot.codec instanceof SourceCodec ? slot.field.lo(SourceCodec.HIGH) : 0;
  }

  private static Register.Half half(Operand operand) {
    Operand base = operand instanceof Modified modified ? modified.base() : operand;
    return base instanceof Register register ? register.half() : Register.Half.WHOLE;
  }

  private static boolean isHalf(Operand operand) {
    return half(operand) != Register.Half.WHOLE;
  }

  private static boolean isHigh(Operand operand) {
    return half(operand) == Register.Half.HIGH;
  }

  private static Operand withoutHalf(Operand operand) {
    if (operand instanceof Modified modified) {
      return new Modified(
          (Source) withoutHalf(modified.base()),
          modified.negated(),
          modified.absolute(),
          modified.signExtended());
    }
    return operand instanceof VectorRegister register
        ? register.slice(0, register.width())
        : operand;
  }
}
