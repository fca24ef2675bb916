package org.gfxisa.core.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.gfxisa.Immediate;
import org.gfxisa.Modified;
import org.gfxisa.Off;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.ScalarRegister;
import org.gfxisa.Source;
import org.gfxisa.ValueType;
import org.gfxisa.VectorRegister;
import org.gfxisa.core.bits.Spec;
import org.gfxisa.core.text.TextBuffer;

/**
 * Registers and constants, in the nine-bit code space that all encodings share, with the bits that
 * qualify them above it.
 *
 * <p>A table says what it {@code takes} in letters: {@code v} VGPRs, {@code a} AGPRs, {@code s}
 * scalar registers, {@code i} inline constants, {@code l} a literal, {@code d} LDS direct, and
 * {@code o} for {@code off}.
 */
public final class SourceCodec implements OperandCodec {
  public static final int CODE_BITS = 9;
  public static final int VECTOR = 1 << 8;
  public static final int ACC = 1 << 9;
  public static final int HIGH = 1 << 10;
  public static final int NEG = 1 << 11;
  public static final int ABS = 1 << 12;
  public static final int SEXT = 1 << 13;

  static final int NUMBER = VECTOR - 1;
  private static final int MODIFIERS = NEG | ABS | SEXT;

  /** Where the short encodings keep a VGPR's half: in the top bit of its number. */
  static final int PACKED_HIGH = 1 << 7;

  static final int LAST_REGISTER_CODE = 127;

  // Around an operand, by its modifiers. In the place of none is the minus of a number.
  private static final String[] OPENINGS = {
    "neg(", "-", "|", "-|", "sext(", "sext(", "sext(|", "sext(|"
  };
  private static final String[] CLOSINGS = {")", "", "|", "|", ")", ")", "|)", "|)"};

  private final ScalarCodes codes;
  private final Constants constants;
  private final ValueType type;
  private final int width;
  private final long widths;
  private final int tupleAlignment;
  private final int vectorAlignment;
  private final boolean takesVgpr;
  private final boolean takesAgpr;
  private final boolean takesScalar;
  private final boolean takesInline;
  private final boolean takesLiteral;
  private final boolean takesDirect;
  private final boolean takesOff;

  private final boolean isWritten;
  private final boolean foldsModifiers;
  private final boolean printsSmallLiterals;
  private final int modifiers;
  private final List<String> excluded;

  private final Spellings spellings;

  // It fills on demand. Threads may race to fill it: the values are equal.
  private final byte[] scalarStatuses = new byte[VECTOR];

  public SourceCodec(Spec spec, ScalarCodes codes) {
    this.codes = codes;
    type = valueType(spec.text("type"));
    width = spec.integer("width", 1);
    constants =
        new Constants(
            valueType(spec.text("constants")), spec.has("splat"), spec.has("whole-literal"));
    long accepted = 1L << width;
    for (String other : spec.list("widths")) {
      accepted |= 1L << Integer.parseInt(other);
    }
    widths = accepted;
    tupleAlignment = spec.integer("align", 1);
    vectorAlignment = width > 1 || spec.has("align-single") ? tupleAlignment : 1;
    String takes = spec.text("takes");
    takesVgpr = takes.contains("v");
    takesAgpr = takes.contains("a");
    takesScalar = takes.contains("s");
    takesInline = takes.contains("i");
    takesLiteral = takes.contains("l");
    takesDirect = takes.contains("d");
    takesOff = takes.contains("o");

    isWritten = spec.has("written");
    foldsModifiers = spec.has("folds");
    printsSmallLiterals = spec.has("small-literal");
    modifiers = spec.integer("modifiers", 0);
    excluded = Arrays.asList(spec.list("not"));
    spellings = codes.spellings(spec, constants);
  }

  private static ValueType valueType(String name) {
    for (ValueType type : ValueType.values()) {
      if (type.name().equals(name)) {
        return type;
      }
    }
    throw new IllegalArgumentException("no value type is called " + name);
  }

  public ValueType type() {
    return type;
  }

  public int width() {
    return takesVgpr || takesAgpr || takesScalar ? width : 0;
  }

  public int alignment(RegisterFile file) {
    return file.isVector() ? vectorAlignment : width > 2 ? 4 : Math.max(width, 1);
  }

  /** Whether the value stands for a register, which {@link #register} then gives. */
  public boolean isRegister(int value) {
    return (value & VECTOR) != 0
        || (!spellings.isOff(value & NUMBER) && codes.register(value & NUMBER) != null);
  }

  public Register register(int value) {
    return (Register) spellings.get(value).operand;
  }

  @Override
  public int statusBits() {
    return NUMBER | VECTOR | (takesVgpr == takesAgpr ? 0 : ACC);
  }

  @Override
  public int status(int value) {
    int number = value & NUMBER;
    if ((value & VECTOR) != 0) {
      boolean legal =
          ((value & ACC) != 0 ? takesAgpr : takesVgpr)
              && number + width <= VECTOR
              && (number & (vectorAlignment - 1)) == 0;
      return legal ? 0 : ILLEGAL;
    }
    int inverse = scalarStatuses[number];
    if (inverse == 0) {
      inverse = ~scalarStatus(number);
      scalarStatuses[number] = (byte) inverse;
    }
    return ~inverse;
  }

  private int scalarStatus(int code) {
    if (spellings.isOff(code)) {
      return 0;
    }
    if (code == Constants.LITERAL_CODE) {
      return takesLiteral ? LITERAL : ILLEGAL;
    }
    return (Constants.isInline(code) ? takesInline : takesRegister(code)) ? 0 : ILLEGAL;
  }

  private boolean takesRegister(int code) {
    Register first = codes.register(code);
    if (first == null) {
      return false;
    }
    RegisterFile file = first.file();
    if (file == RegisterFile.LDS_DIRECT) {
      return takesDirect && width == 1;
    }
    // LLVM counts null and the read-only values among the inline constants.
    boolean isValue = takesInline && (file == RegisterFile.NULL || file.isReadOnly());
    if (!(takesScalar || isValue) || (!excluded.isEmpty() && isExcluded(first))) {
      return false;
    }
    if (code > LAST_REGISTER_CODE) {
      return !isWritten && (width <= 2 || isValue) && !excluded.contains("src_*");
    }
    if (file == RegisterFile.NULL) {
      return true;
    }
    if (first.index() % alignment(file) != 0 || first.index() + width > file.size()) {
      return false;
    }
    return codes.code(Register.of(file, first.index(), width)) >= 0;
  }

  private boolean isExcluded(Register register) {
    RegisterFile file = register.file();
    return excluded.contains(file.spelling())
        || (!file.isNumbered() && excluded.contains(register.toString()));
  }

  /** For callers that cannot afford a call. */
  public Spellings spellings() {
    return spellings;
  }

  /** The value that stands for the literal word, without modifiers; -1 if none does. */
  public int literalCode() {
    return takesLiteral ? Constants.LITERAL_CODE : -1;
  }

  public Immediate literal(int word) {
    return constants.fromLiteral(word, takesInline);
  }

  public boolean hasConstantsOf(SourceCodec other) {
    return constants.isLike(other.constants);
  }

  /** True for nearly every literal that prints as just its word in hex, and for no other. */
  public boolean isOrdinaryLiteral(int word) {
    return constants.isOrdinary(word);
  }

  @Override
  public boolean recurs(int value) {
    return !isLiteral(value);
  }

  private boolean isLiteral(int value) {
    return (value & (NUMBER | VECTOR)) == Constants.LITERAL_CODE && takesLiteral;
  }

  @Override
  public Operand decode(int value, int literal) {
    Operand base = isLiteral(value) ? literal(literal) : spellings.get(value).operand;
    if ((value & MODIFIERS) == 0) {
      return base;
    }
    return new Modified((Source) base, (value & NEG) != 0, (value & ABS) != 0, (value & SEXT) != 0);
  }

  @Override
  public void print(int value, int literal, TextBuffer out) {
    int marks = (value & MODIFIERS) / NEG;
    // A minus before a number would be read as the number's own sign.
    int style = marks == 1 && !isRegister(value) ? 0 : marks;
    if (marks != 0) {
      out.add(OPENINGS[style]);
    }
    if (!isLiteral(value)) {
      out.add(spellings.get(value));
      out.seek(out.end() - Spelled.COMMA);
    } else if (printsSmallLiterals && literal >= -16 && literal <= 64) {
      out.addDecimal(literal);
    } else {
      constants.printLiteral(literal, takesInline, (value & HIGH) != 0, out);
    }
    if (marks != 0) {
      out.add(CLOSINGS[style]);
    }
  }

  @Override
  public long encode(Operand operand) {
    if (operand instanceof VectorRegister register) {
      return encodeVector(register);
    }
    if (operand instanceof ScalarRegister register) {
      int code = codes.code(register);
      if (code == spellings.offCode && register.file() == RegisterFile.NULL) {
        return code;
      }
      // One code names tuples of every width.
      return code >= 0 && status(code) == 0 && register.width() == spellings.width(code)
          ? code
          : REFUSED;
    }
    if (operand instanceof Immediate constant) {
      long encoded = constants.encode(constant, takesInline);
      return (encoded & HAS_LITERAL) != 0 && !takesLiteral ? REFUSED : encoded;
    }
    if (operand instanceof Modified modified) {
      return encodeModified(modified);
    }
    return takesOff && operand == Off.OFF ? Math.max(spellings.offCode, 0) : REFUSED;
  }

  private long encodeVector(VectorRegister register) {
    int value = register.index() | VECTOR | (register.file() == RegisterFile.AGPR ? ACC : 0);
    boolean fits =
        register.width() == width
            || ((widths >> register.width() & 1) != 0
                && (register.width() == 1 || register.index() % tupleAlignment == 0));
    if (!fits || status(value) != 0 || (spellings.packsHalf && (value & PACKED_HIGH) != 0)) {
      return REFUSED;
    }
    if (register.half() == Register.Half.WHOLE) {
      return value;
    }
    if (!spellings.hasHalves) {
      return REFUSED;
    }
    return register.half() == Register.Half.LOW
        ? value
        : value | (spellings.packsHalf ? PACKED_HIGH : HIGH);
  }

  private long encodeModified(Modified operand) {
    int wanted =
        (operand.negated() ? NEG : 0)
            | (operand.absolute() ? ABS : 0)
            | (operand.signExtended() ? SEXT : 0);
    if ((wanted & ~modifiers) == 0) {
      return encode(operand.base()) | wanted;
    }
    if (foldsModifiers && !operand.signExtended() && operand.base() instanceof Immediate constant) {
      Immediate folded = constants.fold(constant, operand.absolute(), operand.negated());
      return folded == null ? REFUSED : encode(folded);
    }
    return REFUSED;
  }

  @Override
  public int significantBits(Operand operand) {
    Operand base = operand instanceof Modified modified ? modified.base() : operand;
    if (base instanceof VectorRegister register) {
      return register.half() == Register.Half.WHOLE ? ~HIGH : -1;
    }
    return !(base instanceof Source) && spellings.offCode < 0 ? VECTOR : ~(ACC | HIGH);
  }

  @Override
  public List<Operand> examples() {
    Set<Operand> plain = new LinkedHashSet<>();
    for (int first : new int[] {VECTOR, VECTOR | ACC, VECTOR | HIGH, 0}) {
      for (int value = first; value <= (first | NUMBER); value++) {
        if (status(value) == 0
            && (first != (VECTOR | HIGH) || (spellings.hasHalves && !spellings.packsHalf))) {
          plain.add(decode(value, 0));
        }
      }
    }
    if (takesLiteral) {
      for (int word : new int[] {0x1234, 1, 0xfedc, 0x3f800000, 0x4b804a00, -1}) {
        plain.add(literal(word));
      }
    }
    List<Operand> examples = new ArrayList<>(plain);
    for (int wanted = NEG; wanted <= MODIFIERS; wanted += NEG) {
      for (int i = 0; i < plain.size() && (wanted & ~modifiers) == 0; i += 1 + i / 4) {
        examples.add(
            new Modified(
                (Source) examples.get(i),
                (wanted & NEG) != 0,
                (wanted & ABS) != 0,
                (wanted & SEXT) != 0));
      }
    }
    return examples;
  }

  @Override
  public String describe() {
    List<String> kinds = new ArrayList<>();
    String size = spellings.hasHalves ? "a 16-bit " : "a " + 32 * width + "-bit ";
    if (takesVgpr || takesAgpr) {
      kinds.add(
          size
              + (takesVgpr && takesAgpr ? "VGPR or AGPR" : takesVgpr ? "VGPR" : "AGPR")
              + (spellings.packsHalf ? " below v128" : ""));
    }
    if (takesScalar) {
      kinds.add(
          "a "
              + 32 * width
              + "-bit scalar register"
              + (excluded.isEmpty() ? "" : " other than " + String.join(" and ", excluded)));
    }
    if (takesLiteral) {
      String fits = type == ValueType.BITS ? "" : type.name().toLowerCase(Locale.ROOT) + " and ";
      kinds.add("a constant that fits " + fits + "a 32-bit literal");
    } else if (takesInline) {
      kinds.add("an inline constant");
    }
    if (takesOff) {
      kinds.add("off");
    }
    return String.join(", or ", kinds);
  }
}
