package org.gfxisa.core.codec;

import java.util.List;
import org.gfxisa.Operand;
import org.gfxisa.core.text.TextBuffer;

/** What the values of an operand's field mean. One object serves every direction. */
public interface OperandCodec {
  /** From {@link #status}: the value is reserved. */
  int ILLEGAL = 1;

  /** From {@link #status}: the value stands for the literal word. */
  int LITERAL = 2;

  /** From {@link #encode}: the operand does not fit. */
  long REFUSED = -1;

  /** In {@link #encode}'s result: the upper 32 bits are the literal word. */
  long HAS_LITERAL = 1L << 31;

  /** Zero, {@link #ILLEGAL} or {@link #LITERAL}. */
  int status(int value);

  /** The bits of a value that {@link #status} depends on. */
  int statusBits();

  /** The operand for a legal value. */
  Operand decode(int value, int literal);

  void print(int value, int literal, TextBuffer out);

  /** Whether the value alone gives its text, and is one of the few that a program would use. */
  boolean recurs(int value);

  /** The value in the low 31 bits, perhaps with {@link #HAS_LITERAL}; or {@link #REFUSED}. */
  long encode(Operand operand);

  /** The bits of the operand's value that matter. The rest may belong to another slot. */
  default int significantBits(Operand operand) {
    return -1;
  }

  /** Legal operands, some of which may not fit a given field. */
  List<Operand> examples();

  /** What it takes, to follow "must be". */
  String describe();
}
