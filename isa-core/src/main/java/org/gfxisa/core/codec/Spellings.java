package org.gfxisa.core.codec;

import static org.gfxisa.core.codec.SourceCodec.ACC;
import static org.gfxisa.core.codec.SourceCodec.HIGH;
import static org.gfxisa.core.codec.SourceCodec.NUMBER;
import static org.gfxisa.core.codec.SourceCodec.PACKED_HIGH;
import static org.gfxisa.core.codec.SourceCodec.VECTOR;

import org.gfxisa.Off;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.VectorRegister;
import org.gfxisa.core.bits.Spec;
import org.jspecify.annotations.Nullable;

/**
 * The register or inline constant that each legal value of a source stands for. Codecs that differ
 * only in which values are legal share one, which keeps it in the processor's cache.
 */
public final class Spellings {
  /** The number of {@linkplain #index indices}. */
  public static final int SIZE = 2 * ACC;

  /** By index, those that have been met. Threads may race to fill it: the values are equal. */
  public final @Nullable Spelled[] known = new Spelled[SIZE];

  private final ScalarCodes codes;
  private final Constants constants;
  private final int width;
  private final boolean takesOff;

  /** The code that means {@code off}; -1 if every scalar code does. */
  final int offCode;

  public final boolean hasHalves;
  final boolean packsHalf;

  /** The halves, l and h, that print without their suffix. */
  private final String unmarkedHalves;

  /** Equal for specs whose values mean the same. It has all that the constructor reads. */
  static String key(Spec spec, Constants constants) {
    return String.join(
        "/",
        constants.inlineKind(),
        spec.text("width"),
        spec.text("takes").contains("o") ? "off" : "",
        spec.text("off"),
        spec.has("halves") ? "halves" : "",
        spec.text("halves"),
        spec.text("unmarked"));
  }

  Spellings(Spec spec, Constants constants, ScalarCodes codes) {
    this.codes = codes;
    this.constants = constants;
    width = spec.integer("width", 1);
    takesOff = spec.text("takes").contains("o");
    offCode = spec.integer("off", -1);
    hasHalves = spec.has("halves");
    packsHalf = spec.text("halves").equals("packed");
    unmarkedHalves = spec.text("unmarked");
  }

  boolean isOff(int code) {
    return takesOff && (offCode < 0 || code == offCode);
  }

  /** A value without its modifiers. No slot has both an AGPR bit and a half bit: they share one. */
  public int index(int value) {
    return (value & (NUMBER | VECTOR)) | ((hasHalves ? value >> 1 : value) & ACC);
  }

  Spelled get(int value) {
    int index = index(value);
    Spelled spelled = known[index];
    if (spelled == null) {
      spelled = (value & VECTOR) == 0 ? scalar(value & NUMBER) : vector(value);
      known[index] = spelled;
    }
    return spelled;
  }

  private Spelled scalar(int code) {
    if (isOff(code)) {
      return new Spelled(Off.OFF, "off");
    }
    Register first = codes.register(code);
    if (first == null) {
      return new Spelled(constants.inline(code), constants.inlineText(code));
    }
    return Spelled.of(Register.of(first.file(), first.index(), width(code)));
  }

  /** How many registers a scalar code names; none if it is a constant or {@code off}. */
  int width(int code) {
    Register first = codes.register(code);
    if (first == null || isOff(code)) {
      return 0;
    }
    return code > SourceCodec.LAST_REGISTER_CODE || first.file() == RegisterFile.NULL ? 1 : width;
  }

  private Spelled vector(int value) {
    int number = value & NUMBER;
    if (!hasHalves) {
      return Spelled.of(
          Register.of((value & ACC) != 0 ? RegisterFile.AGPR : RegisterFile.VGPR, number, width));
    }
    VectorRegister whole = Register.v(packsHalf ? number & ~PACKED_HIGH : number);
    boolean isHigh = (value & (packsHalf ? PACKED_HIGH : HIGH)) != 0;
    VectorRegister half = isHigh ? whole.high() : whole.low();
    return unmarkedHalves.contains(isHigh ? "h" : "l")
        ? new Spelled(half, whole.toString())
        : Spelled.of(half);
  }
}
