package org.gfxisa.core.codec;

import org.gfxisa.Immediate;
import org.gfxisa.ValueType;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/** The constants of one operand type: which are inline, and what the literal word of another is. */
final class Constants {
  static final int LITERAL_CODE = 255;

  private static final int ZERO_CODE = 128;
  private static final int LAST_POSITIVE_CODE = 192;
  private static final int LAST_INTEGER_CODE = 208;
  private static final int FIRST_FLOAT_CODE = 240;
  private static final int BOTH_HALVES = 0x10001;

  // The hardware's 1/(2 pi), which as a double and as a bf16 is one step below the nearest.
  private static final double INVERSE_TWO_PI = 0.15915494309189532;
  private static final double SHORT_INVERSE_TWO_PI = 0.15915494;
  private static final int BF16_INVERSE_TWO_PI = 0x3e22;

  private static final double[] FLOATS = {0.5, -0.5, 1, -1, 2, -2, 4, -4, INVERSE_TWO_PI};
  private static final String[] FLOAT_TEXTS = {
    "0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494"
  };

  private final ValueType type;
  private final boolean is64;
  private final boolean is16;
  private final boolean splat;
  private final boolean wholeLiteral;

  /** How many words lie between the inline integers 64 and -16, at the width of a constant. */
  private final long ordinaryWords;

  private final long[] patterns = new long[FLOATS.length];

  // In a word: but for the last, the floats are four powers of two, each with either sign.
  private final int smallest;
  private final int signBits;
  private final int doublingBits;
  private final int inverseTwoPi;

  /**
   * @param splat an inline float or positive integer fills both halves of a packed operand
   * @param wholeLiteral a 16-bit operand may read the upper half of the literal too
   */
  Constants(ValueType type, boolean splat, boolean wholeLiteral) {
    this.type = type;
    this.splat = splat;
    this.wholeLiteral = wholeLiteral;
    is64 = type == ValueType.I64 || type == ValueType.F64;
    is16 = type == ValueType.I16 || type == ValueType.F16 || type == ValueType.BF16;
    ordinaryWords = (1L << (is16 || splat ? 16 : 32)) - 16 - 65;
    for (int i = 0; i < FLOATS.length; i++) {
      patterns[i] =
          is64
              ? Double.doubleToRawLongBits(FLOATS[i])
              : round(FLOATS[i]) * (splat ? BOTH_HALVES : 1);
    }
    int shift = is64 ? 32 : 0;
    smallest = (int) (patterns[0] >>> shift);
    signBits = smallest ^ (int) (patterns[1] >>> shift);
    doublingBits = (int) (patterns[6] >>> shift) - smallest;
    inverseTwoPi = (int) (patterns[FLOATS.length - 1] >>> shift);
  }

  static boolean isInline(int code) {
    return (code >= ZERO_CODE && code <= LAST_INTEGER_CODE)
        || (code >= FIRST_FLOAT_CODE && code < FIRST_FLOAT_CODE + FLOATS.length);
  }

  boolean isLike(Constants other) {
    return type == other.type && splat == other.splat;
  }

  /** Equal for types whose inline constants read and print alike. */
  String inlineKind() {
    return splat ? type.name() : is64 ? "wide" : "";
  }

  Immediate inline(int code) {
    if (code >= FIRST_FLOAT_CODE) {
      // A float as written fills only the lower half, so one that fills both goes by its bits.
      int index = code - FIRST_FLOAT_CODE;
      return splat ? Immediate.ofInt(patterns[index]) : Immediate.ofFloat(FLOATS[index]);
    }
    return Immediate.ofInt(
        code <= LAST_POSITIVE_CODE ? code - ZERO_CODE : LAST_POSITIVE_CODE - code);
  }

  String inlineText(int code) {
    if (code < FIRST_FLOAT_CODE || splat) {
      return inline(code).toString();
    }
    int index = code - FIRST_FLOAT_CODE;
    return is64 && index == FLOATS.length - 1 ? "0.15915494309189532" : FLOAT_TEXTS[index];
  }

  /** Encodes as {@link OperandCodec#encode} does; inline if it can be and {@code mayInline}. */
  long encode(Immediate constant, boolean mayInline) {
    boolean inline = mayInline && !constant.isForcedLiteral();
    if (constant.isFloat()) {
      return encodeFloat(constant.doubleValue(), inline);
    }
    long value = constant.longValue();
    if (inline) {
      int code = inlineCode(value);
      if (code >= 0) {
        return code;
      }
    }
    if (!fits(value, is16 && !wholeLiteral && !constant.isForcedLiteral() ? 16 : 32)) {
      return OperandCodec.REFUSED;
    }
    // LLVM leaves the upper half of a negative 16-bit float's literal clear, but not an integer's.
    boolean clears = is16 && type != ValueType.I16 && mayInline && value < 0 && fits(value, 16);
    return literal(clears ? value & 0xffff : value);
  }

  private long encodeFloat(double value, boolean inline) {
    long doubleBits = Double.doubleToRawLongBits(value);
    long bits = is64 ? doubleBits : round(value);
    if (!is64 && bits < 0) {
      return OperandCodec.REFUSED;
    }
    int code =
        is64 && doubleBits >>> 32 == 0 && doubleBits != 0
            ? -1
            : codeOfBits(is64 ? bits : (int) bits);
    if (inline && code >= 0) {
      return code;
    }
    if (type == ValueType.I16 || type == ValueType.I64 || (is64 && (int) bits != 0)) {
      return OperandCodec.REFUSED;
    }
    return literal(is64 ? bits >>> 32 : bits);
  }

  private static long literal(long word) {
    return word << 32 | OperandCodec.HAS_LITERAL | LITERAL_CODE;
  }

  private static boolean fits(long value, int bits) {
    return value >= -(1L << (bits - 1)) && value < 1L << bits;
  }

  /** The inline code for an integer as written; -1 if there is none. */
  private int inlineCode(long value) {
    if (value >= -16 && value <= 64) {
      return codeOfBits(value);
    }
    if (is64) {
      int code = codeOfBits(value);
      return code < 0 && type == ValueType.F64 && fits(value, 32) ? codeOfBits(value << 32) : code;
    }
    if (!fits(value, is16 ? 16 : 32)) {
      return -1;
    }
    if (splat && value > 0 && value <= 64 * BOTH_HALVES && value % BOTH_HALVES == 0) {
      return codeOfBits(value / BOTH_HALVES);
    }
    return codeOfBits(is16 && type != ValueType.I16 ? (short) value : (int) value);
  }

  private int codeOfBits(long bits) {
    if (bits >= -16 && bits <= 64) {
      return (int) (bits >= 0 ? ZERO_CODE + bits : LAST_POSITIVE_CODE - bits);
    }
    long pattern = is64 ? bits : bits & (is16 && type != ValueType.I16 ? 0xffff : 0xffffffffL);
    for (int i = 0; i < patterns.length && mayBeFloat((int) (pattern >>> (is64 ? 32 : 0))); i++) {
      if (patterns[i] == pattern) {
        return FIRST_FLOAT_CODE + i;
      }
    }
    return -1;
  }

  /** False for nearly every word that is not an inline float's, or the upper half of one. */
  @SuppressWarnings("ShortCircuitBoolean") // Literals are as good as random: branches would miss.
  private boolean mayBeFloat(int word) {
    return (((word & ~signBits) - smallest) & ~doublingBits) == 0 | word == inverseTwoPi;
  }

  /** The operand that encodes to this literal word again. */
  Immediate fromLiteral(int word, boolean mayInline) {
    long value = isShortNegative(word) ? word : Integer.toUnsignedLong(word);
    Immediate constant = Immediate.ofInt(value);
    return needsForcing(value, mayInline) ? constant.asLiteral() : constant;
  }

  /**
   * Prints a literal word so that it is one again when assembled.
   *
   * @param readsUpperHalf whether a 16-bit operand takes the word's upper half
   */
  void printLiteral(int word, boolean mayInline, boolean readsUpperHalf, TextBuffer out) {
    int shown = isShortNegative(word) && !readsUpperHalf ? word & 0xffff : word;
    boolean forced = needsForcing(Integer.toUnsignedLong(shown), mayInline);
    if (forced) {
      out.add("lit(");
    }
    out.addHex(shown);
    if (forced) {
      out.add(')');
    }
  }

  private boolean isShortNegative(int word) {
    return type == ValueType.I16 && word < -16 && word == (short) word;
  }

  /** True for nearly every literal that prints as just its word in hex, and for no other. */
  boolean isOrdinary(int word) {
    return Integer.toUnsignedLong(word - 65) < ordinaryWords && !mayBeFloat(word);
  }

  private boolean needsForcing(long value, boolean mayInline) {
    if (isOrdinary((int) value)) {
      return false;
    }
    return (is16 && !wholeLiteral && !fits(value, 16)) || (mayInline && inlineCode(value) >= 0);
  }

  /** The constant with its sign bit cleared, then flipped, as asked; null if it has no such bit. */
  @Nullable Immediate fold(Immediate constant, boolean absolute, boolean negated) {
    Immediate folded;
    if (constant.isFloat()) {
      double value = absolute ? Math.abs(constant.doubleValue()) : constant.doubleValue();
      folded = Immediate.ofFloat(negated ? -value : value);
    } else if (is64 || !fits(constant.longValue(), is16 ? 16 : 32)) {
      return null;
    } else {
      long sign = is16 ? 0x8000 : 0x80000000L;
      long bits = constant.longValue() & (2 * sign - 1) & ~(absolute ? sign : 0);
      folded = Immediate.ofInt(negated ? bits ^ sign : bits);
    }
    return constant.isForcedLiteral() ? folded.asLiteral() : folded;
  }

  /** The bits of the nearest float of a type below 64 bits; -1 if it overflows or underflows. */
  private long round(double value) {
    if (type == ValueType.F16 || type == ValueType.V2F16) {
      return round(value, 5, 10);
    }
    if (type == ValueType.BF16 || type == ValueType.V2BF16) {
      return value == INVERSE_TWO_PI || value == SHORT_INVERSE_TWO_PI
          ? BF16_INVERSE_TWO_PI
          : round(value, 8, 7);
    }
    return round(value, 8, 23);
  }

  private static long round(double value, int exponentBits, int fractionBits) {
    long infinity = ((1L << exponentBits) - 1) << fractionBits;
    long sign = Double.doubleToRawLongBits(value) < 0 ? 1L << (exponentBits + fractionBits) : 0;
    if (!Double.isFinite(value)) {
      return sign | infinity | (Double.isNaN(value) ? 1L << (fractionBits - 1) : 0);
    }
    int least = 2 - (1 << (exponentBits - 1));
    int exponent = Math.max(Math.getExponent(value), least);
    double steps = Math.scalb(Math.abs(value), fractionBits - exponent);
    long rounded = (long) Math.rint(steps);
    // The hidden bit adds one to the exponent field, and so does a carry out of the fraction.
    long bits = ((long) (exponent - least) << fractionBits) + rounded;
    boolean underflows = rounded >> fractionBits == 0 && steps != (double) rounded;
    return bits >= infinity || underflows ? -1 : sign | bits;
  }
}
