package org.gfxisa.core;

import org.gfxisa.Immediate;
import org.gfxisa.Off;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the operands of which there are few: registers, {@code off}, and the constants that may
 * be inline. Equal keys mean equal operands. Narrow operands come first, so that a narrow slot's
 * table is short.
 */
final class OperandKeys {
  /** The key of every other operand. */
  static final int NONE = 0;

  private static final int OFF = 1;

  /** Then 0.5, 1, 2 and 4, and their negatives. */
  private static final int FLOATS = 2;

  private static final int FLOAT_ZERO = FLOATS + 8;
  private static final int LEAST = -16;
  private static final int MOST = 64;
  private static final int ZERO = FLOAT_ZERO + 1 - LEAST;

  /** Registers go by width, with the halves in a row of their own after the pairs. */
  private static final int REGISTERS = ZERO + MOST + 1;

  private static final int ROW_OF_HALVES = 2;

  private static final int FRACTION_BITS = 52;
  private static final int EXPONENT_OF_HALF = 1022;

  private OperandKeys() {}

  /** The number of keys that cover operands of up to this many registers, and halves if asked. */
  static int count(int width, boolean hasHalves) {
    return REGISTERS + (Math.max(row(width), hasHalves ? ROW_OF_HALVES : 0) + 1) * Register.UNITS;
  }

  /** Widths 1 and 2 have rows 0 and 1, and any other has its own number. It does not branch. */
  private static int row(int width) {
    return width - ((width - ROW_OF_HALVES - 1) >>> (Integer.SIZE - 1));
  }

  static int of(@Nullable Operand operand) {
    if (operand instanceof Register register) {
      return register.half() == Register.Half.WHOLE
          ? REGISTERS + row(register.width()) * Register.UNITS + register.unit()
          : ofHalf(register);
    }
    return operand instanceof Immediate constant
        ? ofConstant(constant)
        : operand == Off.OFF ? OFF : NONE;
  }

  private static int ofHalf(Register register) {
    int half = 2 * register.index() + (register.half() == Register.Half.HIGH ? 1 : 0);
    return REGISTERS + ROW_OF_HALVES * Register.UNITS + half;
  }

  private static int ofConstant(Immediate constant) {
    if (constant.isForcedLiteral()) {
      return NONE;
    }
    if (!constant.isFloat()) {
      long value = constant.longValue();
      return value >= LEAST && value <= MOST ? ZERO + (int) value : NONE;
    }
    long bits = Double.doubleToRawLongBits(constant.doubleValue());
    long doublings = Long.rotateRight(bits & Long.MAX_VALUE, FRACTION_BITS) - EXPONENT_OF_HALF;
    if (doublings >= 0 && doublings < 4) {
      return FLOATS + (int) doublings + (bits < 0 ? 4 : 0);
    }
    return bits == 0 ? FLOAT_ZERO : NONE;
  }
}
