package org.gfxisa.core.codec;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Immediate;
import org.gfxisa.Operand;
import org.gfxisa.Range;
import org.gfxisa.Symbolic;
import org.gfxisa.core.bits.Spec;
import org.gfxisa.core.text.Notation;
import org.gfxisa.core.text.Parts;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/** An operand that is a number in its own field: an offset, a branch, or a symbolic operand. */
public final class NumberCodec implements OperandCodec {
  private static final int RECENT_BITS = 8;

  /** Most branches and offsets are below this. */
  private static final int SMALL = 512;

  private record Unpacked(int value, Symbolic operand) {}

  // Real code repeats a few dozen waits and delays. Threads may race here: entries are immutable.
  private final @Nullable Unpacked[] recent;

  private final NumberRange range;
  private final Notation notation;
  private final @Nullable Parts parts;
  private final int bits;
  private final boolean isBitPattern;
  private final boolean isBranch;

  public NumberCodec(Spec spec) {
    range = NumberRange.of(spec);
    notation = Notation.of(spec.text("notation"), spec);
    parts = spec.has("parts") ? new Parts(spec) : null;
    recent = new Unpacked[parts == null ? 0 : 1 << RECENT_BITS];

    bits = spec.integer("bits", 0);
    isBitPattern = spec.has("either-sign");
    isBranch = spec.has("branch");
  }

  /** Whether it is a distance in words from the end of the instruction. */
  public boolean isBranch() {
    return isBranch;
  }

  public Notation notation() {
    return notation;
  }

  public Range range() {
    return range.toRange();
  }

  public int number(int value) {
    return range.fromField(value);
  }

  @Override
  public int status(int value) {
    int number = range.fromField(value);
    return range.contains(number) && notation.isLegal(number) ? 0 : ILLEGAL;
  }

  @Override
  public int statusBits() {
    if (bits > Byte.SIZE) {
      return range.max - range.min == (1L << bits) - 1 ? 0 : -1;
    }
    for (int value = 0; value < 1 << bits; value++) {
      if (status(value) != 0) {
        return -1;
      }
    }
    return 0;
  }

  @Override
  public Operand decode(int value, int literal) {
    if (parts == null) {
      return Immediate.ofInt(range.fromField(value));
    }
    int index = place(value);
    Unpacked known = recent[index];
    if (known == null || known.value != value) {
      known = new Unpacked(value, parts.unpack(value));
      recent[index] = known;
    }
    return known.operand;
  }

  @Override
  public void print(int value, int literal, TextBuffer out) {
    notation.print(isBitPattern ? value : range.fromField(value), out);
  }

  @Override
  public boolean recurs(int value) {
    return parts != null || Integer.toUnsignedLong(value) < SMALL;
  }

  private static int place(int value) {
    return (value * 0x9e3779b9) >>> (Integer.SIZE - RECENT_BITS);
  }

  @Override
  public long encode(Operand operand) {
    long number;
    if (operand instanceof Immediate constant
        && !constant.isFloat()
        && !constant.isForcedLiteral()) {
      number = constant.longValue();
    } else if (parts != null && operand instanceof Symbolic symbolic) {
      number = parts.pack(symbolic);
      if (number < 0) {
        return REFUSED;
      }
    } else {
      return REFUSED;
    }
    boolean fits =
        isBitPattern
            ? number >= -(1L << (bits - 1)) && number < 1L << bits
            : range.contains(number);
    return fits && notation.isLegal((int) number) ? range.toField(number) : REFUSED;
  }

  @Override
  public List<Operand> examples() {
    List<Operand> examples = new ArrayList<>();
    for (long number : range.examples()) {
      int value = range.toField(number);
      if (status(value) == 0) {
        examples.add(decode(value, 0));
      }
    }
    return examples;
  }

  @Override
  public String describe() {
    String number = isBitPattern ? "a " + bits + "-bit integer" : "an integer from " + range();
    return parts == null ? number : number + ", or have the fields " + parts;
  }
}
