package org.gfxisa;

import org.jspecify.annotations.Nullable;

/**
 * A constant, which says whether it is an integer or a float.
 *
 * <p>A float is rounded to the operand's type. An integer is a bit pattern, even for a float
 * operand; for a 64-bit float, an integer of 32 bits is the upper half. A decoded literal is the
 * unsigned integer that its word holds.
 */
public final class Immediate implements ScalarSource {
  private final long bits;
  private final boolean isFloat;
  private final boolean forcedLiteral;

  private Immediate(long bits, boolean isFloat, boolean forcedLiteral) {
    this.bits = bits;
    this.isFloat = isFloat;
    this.forcedLiteral = forcedLiteral;
  }

  public static Immediate ofInt(long value) {
    return new Immediate(value, false, false);
  }

  public static Immediate ofFloat(double value) {
    return new Immediate(Double.doubleToRawLongBits(value), true, false);
  }

  /** This value as a literal word, even where an inline constant would do: {@code lit(1)}. */
  public Immediate asLiteral() {
    return new Immediate(bits, isFloat, true);
  }

  public boolean isFloat() {
    return isFloat;
  }

  public boolean isForcedLiteral() {
    return forcedLiteral;
  }

  /** The integer; for a float, its value rounded toward zero. */
  public long longValue() {
    return isFloat ? (long) Double.longBitsToDouble(bits) : bits;
  }

  /** The float; for an integer, the nearest double. */
  public double doubleValue() {
    return isFloat ? Double.longBitsToDouble(bits) : (double) bits;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Immediate that
        && bits == that.bits
        && isFloat == that.isFloat
        && forcedLiteral == that.forcedLiteral;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(bits) * 4 + (isFloat ? 2 : 0) + (forcedLiteral ? 1 : 0);
  }

  @Override
  public String toString() {
    String text;
    if (isFloat) {
      text = Double.toString(doubleValue());
    } else {
      text =
          bits > 64 || (forcedLiteral && bits >= 0)
              ? "0x" + Long.toHexString(bits)
              : Long.toString(bits);
    }
    return forcedLiteral ? "lit(" + text + ")" : text;
  }
}
