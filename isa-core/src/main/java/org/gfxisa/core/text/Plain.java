package org.gfxisa.core.text;

import org.gfxisa.syntax.ExpressionParser;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Symbols;

/**
 * A number: decimal, hexadecimal, or decimal only up to 64 ({@code short}) or 10 ({@code tiny}).
 */
final class Plain implements Notation {
  private final int largestDecimal;
  private final boolean isBoundControl;

  Plain(String kind) {
    largestDecimal =
        kind.equals("hex")
            ? Integer.MIN_VALUE
            : kind.equals("short") ? 64 : kind.equals("tiny") ? 10 : Integer.MAX_VALUE;
    isBoundControl = kind.equals("bound");
  }

  @Override
  public void print(int value, TextBuffer out) {
    if (value <= largestDecimal) {
      out.addDecimal(value);
      return;
    }
    if (value < 0) {
      out.add('-');
    }
    out.addHex(Math.abs(value));
  }

  @Override
  public boolean isNumber() {
    return !isBoundControl;
  }

  @Override
  public long parse(Scanner in, Symbols symbols) {
    long value = ExpressionParser.constant(in, symbols);
    // AMD's assembler wrote bound_ctrl:0 for "give zero", so LLVM sets the bit for 0 as for 1.
    return isBoundControl && value == 0 ? 1 : value;
  }
}
