package org.gfxisa.matrix;

import java.util.Arrays;
import org.gfxisa.InstructionException;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.Target;
import org.gfxisa.VectorRegister;

/**
 * The VGPRs and AGPRs of one wave, zero at first. Not safe to share between threads.
 *
 * <p>A matrix is an array in row-major order, one block after another. Whatever is refused, with an
 * {@link InstructionException}, leaves the registers as they were.
 */
public final class Wave {
  private final int lanes;
  private final int[] words;

  private Wave(int lanes) {
    this.lanes = lanes;
    this.words = new int[(RegisterFile.VGPR.size() + RegisterFile.AGPR.size()) * lanes];
  }

  /** A wave of the target's size. */
  public static Wave of(Target target) {
    return new Wave(target.waveSize());
  }

  public int lanes() {
    return lanes;
  }

  /** One lane of one whole register. */
  public int get(VectorRegister register, int lane) {
    return words[word(register, lane)];
  }

  /** Writes one lane of one whole register. */
  public void set(VectorRegister register, int lane, int value) {
    words[word(register, lane)] = value;
  }

  /**
   * Rounds a matrix to the layout's type and stores it, with all its copies. Bits that the layout
   * does not use keep their values.
   *
   * <p>For a sparse A, and for its index, pass the same full matrix, in which at most two of each
   * four neighbouring columns are not zero. Elements that share a place under {@code cbsz} or
   * {@code blgp} must be equal.
   */
  public void pack(Layout layout, VectorRegister registers, double[] matrix) {
    checkLength(layout, matrix.length, layout.columns());
    double[] stored = layout.isSparse() ? Sparsity.compress(layout, matrix) : matrix;
    long[] bits = new long[stored.length];
    int i = 0;
    try {
      for (; i < bits.length; i++) {
        bits[i] = layout.type().encode(stored[i]);
      }
    } catch (InstructionException e) {
      throw new InstructionException(name(layout, i) + ": " + e.getMessage());
    }
    packBits(layout, registers, bits);
  }

  /**
   * As {@link #pack}, from the elements' bits. A sparse matrix has only its stored columns here.
   */
  public void packBits(Layout layout, VectorRegister registers, long[] elements) {
    checkLength(layout, elements.length, layout.storedColumns());
    int base = base(layout, registers);
    int[] addresses = layout.addresses();
    ElementType type = layout.type();
    checkElements(layout, addresses, elements);
    for (int copy = 0; copy < lanes; copy += lanes / layout.copies()) {
      for (int i = 0; i < addresses.length; i++) {
        int bit = layout.bitOf(addresses[i]);
        int at = base + (bit >> 5) * lanes + layout.laneOf(addresses[i]) + copy;
        long mask = type.mask() << (bit & 31);
        long value = (elements[i] << (bit & 31)) & mask;
        words[at] = (words[at] & ~(int) mask) | (int) value;
        if (mask >>> 32 != 0) {
          words[at + lanes] = (words[at + lanes] & ~(int) (mask >>> 32)) | (int) (value >>> 32);
        }
      }
    }
  }

  /**
   * The values that the registers hold, with no negation applied. A sparse matrix has only its
   * stored columns here; {@link #unpackSparse} gives all.
   *
   * @throws InstructionException if the copies of an element differ
   */
  public double[] unpack(Layout layout, VectorRegister registers) {
    long[] bits = unpackBits(layout, registers);
    double[] values = new double[bits.length];
    for (int i = 0; i < bits.length; i++) {
      values[i] = layout.type().decode(bits[i]);
    }
    return values;
  }

  /** As {@link #unpack}, giving the elements' bits. */
  public long[] unpackBits(Layout layout, VectorRegister registers) {
    int base = base(layout, registers);
    checkCopies(layout, registers, base);
    int[] addresses = layout.addresses();
    long mask = layout.type().mask();
    int width = layout.type().bits();
    long[] elements = new long[addresses.length];
    for (int i = 0; i < addresses.length; i++) {
      int bit = layout.bitOf(addresses[i]);
      int at = base + (bit >> 5) * lanes + layout.laneOf(addresses[i]);
      long next = (bit & 31) + width > 32 ? (long) words[at + lanes] << 32 : 0;
      elements[i] = ((next | (words[at] & 0xffffffffL)) >>> (bit & 31)) & mask;
    }
    return elements;
  }

  /** The full A of a sparse operation, with its zeros. */
  public double[] unpackSparse(MatrixOperation operation, VectorRegister a, VectorRegister index) {
    long[] positions = unpackBits(operation.layout(Matrix.K), index);
    double[] stored = unpack(operation.layout(Matrix.A), a);
    double[] matrix = new double[2 * stored.length];
    for (int i = 0; i < stored.length; i++) {
      matrix[Sparsity.expand(i, positions[i])] += stored[i];
    }
    return matrix;
  }

  private static void checkElements(Layout layout, int[] addresses, long[] elements) {
    ElementType type = layout.type();
    for (int i = 0; i < elements.length; i++) {
      // A Java int or short that holds the bits arrives sign-extended.
      if ((elements[i] & ~type.mask()) != 0 && elements[i] >> (type.bits() - 1) != -1) {
        throw new InstructionException(
            name(layout, i) + ": 0x" + Long.toHexString(elements[i]) + " is wider than " + type);
      }
    }
    if (layout.isBroadcast()) {
      int[] owners = new int[(addresses[addresses.length - 1] | Placement.LANE_MASK) + 1];
      Arrays.fill(owners, -1);
      for (int i = 0; i < elements.length; i++) {
        int place = (addresses[i] & ~Placement.LANE_MASK) | layout.laneOf(addresses[i]);
        if (owners[place] >= 0 && ((elements[owners[place]] ^ elements[i]) & type.mask()) != 0) {
          throw new InstructionException(
              name(layout, i)
                  + " differs from "
                  + name(layout, owners[place])
                  + ", but the modifiers make them share a place");
        }
        owners[place] = i;
      }
    }
  }

  private void checkCopies(Layout layout, VectorRegister registers, int base) {
    int distinct = lanes / layout.copies();
    for (int register = 0; register < registers.width(); register++) {
      int first = base + register * lanes;
      for (int lane = distinct; lane < lanes; lane++) {
        if (words[first + lane] != words[first + lane - distinct]) {
          throw new InstructionException(
              layout.matrix()
                  + " must repeat every "
                  + distinct
                  + " lanes, but lanes "
                  + (lane - distinct)
                  + " and "
                  + lane
                  + " of "
                  + registers.slice(register, 1)
                  + " differ");
        }
      }
    }
  }

  private static String name(Layout layout, int stored) {
    int row = stored / layout.storedColumns();
    return layout.matrix()
        + "["
        + row % layout.rows()
        + "]["
        + (layout.isSparse() ? "stored column " : "")
        + stored % layout.storedColumns()
        + (layout.blocks() > 1 ? "] of block " + row / layout.rows() : "]");
  }

  private static void checkLength(Layout layout, int length, int columns) {
    int expected = layout.blocks() * layout.rows() * columns;
    if (length != expected) {
      throw new InstructionException(layout + " takes " + expected + " elements, not " + length);
    }
  }

  private int base(Layout layout, VectorRegister registers) {
    if (layout.lanes() != lanes) {
      throw new InstructionException(
          layout + " is laid out for " + layout.lanes() + " lanes; this wave has " + lanes);
    }
    return first(registers, layout.registers(), layout);
  }

  private int word(VectorRegister register, int lane) {
    if (lane < 0 || lane >= lanes) {
      throw new InstructionException("a wave of " + lanes + " lanes has no lane " + lane);
    }
    return first(register, 1, "a word") + lane;
  }

  private int first(VectorRegister registers, int width, Object holder) {
    if (registers.width() != width || registers.half() != Register.Half.WHOLE) {
      throw new InstructionException(
          holder
              + " takes "
              + width
              + (width == 1 ? " whole register, not " : " registers, not ")
              + registers);
    }
    int file = registers.file() == RegisterFile.VGPR ? 0 : RegisterFile.VGPR.size();
    return (file + registers.index()) * lanes;
  }
}
