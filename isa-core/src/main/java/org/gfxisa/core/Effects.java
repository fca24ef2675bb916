package org.gfxisa.core;

import org.gfxisa.Register;
import org.gfxisa.RegisterEffect;
import org.gfxisa.RegisterFile;
import org.gfxisa.core.codec.SourceCodec;
import org.gfxisa.core.codec.Spelled;

/** Shows a visitor the registers that an instruction reads and writes. */
final class Effects {
  private Effects() {}

  static void visit(Shape shape, long lo, long hi, int tail, RegisterEffect.Visitor visitor) {
    for (int i = 0; i < shape.operands.length; i++) {
      OperandSlot slot = shape.operands[i];
      Spelled spelled = slot.known(lo);
      if (spelled == null) {
        visitAfresh(slot, lo, hi, tail, i, visitor);
      } else if (spelled.operand instanceof Register register) {
        show(slot, register, lo, hi, i, visitor);
      }
    }
    for (int i = 0; i < shape.implicitRegisters.length; i++) {
      visitor.visit(shape.implicitRegisters[i], shape.implicitUsages[i], RegisterEffect.IMPLICIT);
    }
  }

  private static void visitAfresh(
      OperandSlot declared, long lo, long hi, int tail, int index, RegisterEffect.Visitor visitor) {
    OperandSlot slot = declared.isPlain ? declared : declared.picked(lo, hi);
    if (slot.elements.length > 0) {
      for (OperandSlot element : slot.elements) {
        visitAfresh(element, lo, hi, tail, index, visitor);
      }
    } else if (slot.codec instanceof SourceCodec source) {
      int value = slot.read(lo, hi, tail);
      if (source.isRegister(value)) {
        show(slot, source.register(value), lo, hi, index, visitor);
      }
    }
  }

  private static void show(
      OperandSlot slot,
      Register register,
      long lo,
      long hi,
      int index,
      RegisterEffect.Visitor visitor) {
    boolean partial =
        register.half() != Register.Half.WHOLE
            || (slot.partialWhen != null && slot.partialWhen.holds(lo, hi));
    if (register.file() != RegisterFile.NULL) {
      visitor.visit(register, partial ? slot.partialUsage : slot.usage, index);
    }
  }
}
