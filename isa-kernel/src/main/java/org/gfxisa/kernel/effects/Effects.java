package org.gfxisa.kernel.effects;

import java.util.Objects;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.Usage;
import org.gfxisa.VectorRegister;
import org.jspecify.annotations.Nullable;

/**
 * A register effect packed into an int. Its low bits are a <em>range</em>: a first unit, a width
 * and a half. The range 0 is empty and overlaps nothing.
 */
@SuppressWarnings("EnumOrdinal") // The packed values never leave memory.
public final class Effects {
  public static final int RANGE_BITS = 18;
  public static final int RANGE = (1 << RANGE_BITS) - 1;
  public static final int READS = 1 << 18;
  public static final int WRITES = 1 << 19;
  public static final int PARTIAL = 1 << 20;
  public static final int INDEXED = 1 << 30;

  /** It is not simply all of one register or two, or it is a view of another register. */
  public static final int UNUSUAL = 1 << 31;

  /** Every unit is below this. */
  public static final int UNITS = 1 << 10;

  /** An operand that names no register. It has no width, and its unit is no register's. */
  public static final int NONE = UNITS - 1;

  /** The operand number of a register that the text does not name. */
  public static final int IMPLICIT = 15;

  /** The file of the registers that {@code s_setreg} reaches. Their units follow all the others. */
  public static final int HARDWARE_FILE = 31;

  /** The units below this one are vector registers. It is half of {@link #UNITS}. */
  public static final int FIRST_SCALAR = UNITS / 2;

  private static final RegisterFile[] FILES = RegisterFile.values();

  private Effects() {}

  public static int of(Register register, Usage usage, int operand) {
    return of(register, operand)
        | (usage.reads() ? READS : 0)
        | (usage.writes() ? WRITES : 0)
        | (usage.partial() ? PARTIAL | UNUSUAL : 0)
        | (usage.indexed() ? INDEXED : 0);
  }

  /** A register that is neither read nor written, until those flags are added. */
  public static int of(Register register, int operand) {
    RegisterFile file = register.file();
    boolean isUnusual =
        register.width() > 2
            || register.half() != Register.Half.WHOLE
            || file == RegisterFile.VCCZ
            || file == RegisterFile.EXECZ;
    return range(register.unit(), register.width())
        | register.half().ordinal() << 16
        | (operand & IMPLICIT) << 21
        | file.ordinal() << 25
        | (isUnusual ? UNUSUAL : 0);
  }

  public static int ofHardwareRegister(int id) {
    return range(Register.UNITS + id, 1) | READS | WRITES | IMPLICIT << 21 | HARDWARE_FILE << 25;
  }

  public static int range(int unit, int width) {
    return unit | width << 10;
  }

  public static int unit(int effect) {
    return effect & (UNITS - 1);
  }

  public static int width(int effect) {
    return effect >>> 10 & 63;
  }

  /** 0 for whole registers, 1 for a low half and 2 for a high one. */
  public static int half(int effect) {
    return effect >>> 16 & 3;
  }

  public static int operand(int effect) {
    return effect >>> 21 & 15;
  }

  public static int file(int effect) {
    return effect >>> 25 & 31;
  }

  public static boolean isIn(int effect, RegisterFile file) {
    return file(effect) == file.ordinal();
  }

  public static int bit(RegisterFile file) {
    return 1 << file.ordinal();
  }

  /** 0 for {@link #NONE}, and otherwise 1: a summand in the place of a branch. */
  public static int count(int effect) {
    return -width(effect) >>> (Integer.SIZE - 1);
  }

  /** 0 for vector registers, and otherwise 1. */
  public static int isScalar(int effect) {
    return unit(effect) / FIRST_SCALAR;
  }

  /** Bits that two ranges share if they overlap. The commonest files start at different bits. */
  public static long hash(int range) {
    // Shifts and rotations take six bits of their counts.
    return Long.rotateLeft((1L << (range >>> 10)) - 1, range + (range >>> 4 & 48));
  }

  public static boolean overlap(int one, int other) {
    return unit(one) < unit(other) + width(other)
        && unit(other) < unit(one) + width(one)
        && half(one | other) != 3;
  }

  /** The register of a range that is in a {@link RegisterFile}. */
  public static Register register(int effect) {
    Register whole = Objects.requireNonNull(shared(effect, effect));
    if (half(effect) != 0 && whole instanceof VectorRegister vector) {
      return half(effect) == 1 ? vector.low() : vector.high();
    }
    return whole;
  }

  /** The registers that two overlapping ranges share; null for a hardware register or none. */
  public static @Nullable Register shared(int one, int other) {
    int first = Math.max(unit(one), unit(other));
    int width = Math.min(unit(one) + width(one), unit(other) + width(other)) - first;
    for (RegisterFile file : FILES) {
      int index = first - Register.of(file, 0, 1).unit();
      if (width > 0 && index < file.size()) {
        return Register.of(file, index, Math.min(width, file.size() - index));
      }
    }
    return null;
  }
}
