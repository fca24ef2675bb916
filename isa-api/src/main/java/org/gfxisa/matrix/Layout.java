package org.gfxisa.matrix;

import static org.gfxisa.matrix.Placement.LANE_BITS;
import static org.gfxisa.matrix.Placement.LANE_MASK;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gfxisa.InstructionException;

/**
 * Where an instruction keeps the elements of one matrix, under its modifiers. Immutable.
 *
 * <p>Registers count from the first of the operand. An element that starts in one register may end
 * in the next, so its high bit can be above 31.
 *
 * <p>Each element has a place of its own, with three exceptions. A target may want {@linkplain
 * #copies() copies} of it. {@code cbsz} and {@code blgp} make several elements read one place. And
 * four neighbouring columns of a {@linkplain #isSparse() sparse} matrix share one place, which
 * holds two values.
 */
public final class Layout {
  /** An element of one block of a matrix. */
  public record Element(int block, int row, int column) {}

  /** Some bits of one lane of one register. */
  public record Place(int register, int lane, int lowBit, int highBit) {}

  /** Which elements have their sign flipped as they are read. */
  public enum Negation {
    NONE,
    /** The factors of the even-numbered products: in a dense matrix, registers' low halves. */
    EVEN,
    /** The factors of the odd-numbered products: in a dense matrix, registers' high halves. */
    ODD,
    ALL
  }

  private final Matrix matrix;
  private final ElementType type;
  private final Placement placement;
  private final int lanes;
  private final int blocks;
  private final int rows;
  private final int columns;
  private final boolean sparse;
  private final int stride;
  private final int copyMask;
  private final int used;
  private final Access access;

  /**
   * What modifiers do to a layout. The lane that is read is {@code (lane + rotation) & keep | set}.
   */
  record Access(
      int rotation, int keep, int set, int firstBit, Negation negation, boolean absolute) {
    static Access atBit(int firstBit) {
      return new Access(0, LANE_MASK, 0, firstBit, Negation.NONE, false);
    }
  }

  Layout(Definition definition, Matrix matrix, ElementType type, Access access) {
    this.matrix = matrix;
    this.type = type;
    this.access = access;
    placement = definition.placement(matrix, type);
    lanes = definition.lanes;
    blocks = definition.blocks;
    rows = definition.rows(matrix);
    columns = definition.columns(matrix);
    sparse = definition.sparse && (matrix == Matrix.A || matrix == Matrix.K);
    stride = definition.stride(matrix, type);
    used = placement.address(placement.size() - 1);
    copyMask = definition.repeated ? (lanes - 1) & ~used : 0;
  }

  public Matrix matrix() {
    return matrix;
  }

  public ElementType type() {
    return type;
  }

  /** How many independent matrices of this shape the operand holds. */
  public int blocks() {
    return blocks;
  }

  public int rows() {
    return rows;
  }

  /** The number of columns; in a sparse matrix, twice as many as are stored. */
  public int columns() {
    return columns;
  }

  /** The wave size. */
  public int lanes() {
    return lanes;
  }

  /** The width of the operand. */
  public int registers() {
    return (((used >> LANE_BITS) + 1) * stride + 31) / 32;
  }

  /** Whether it stores two values for each four columns, as a sparse A and its index do. */
  public boolean isSparse() {
    return sparse;
  }

  /** How many lanes must hold each element. They are {@code lanes() / copies()} apart. */
  public int copies() {
    return 1 << Integer.bitCount(copyMask);
  }

  public Negation negation() {
    return access.negation;
  }

  /** Whether the elements' signs are cleared as they are read, before any negation. */
  public boolean isAbsolute() {
    return access.absolute;
  }

  /**
   * The lane of an element's first copy. Like {@link #register}, {@link #lowBit}, {@link #highBit}
   * and {@link #indexAt}, it allocates nothing.
   *
   * @throws InstructionException if the matrix has no such element
   */
  public int lane(int block, int row, int column) {
    return laneOf(address(block, row, column));
  }

  /** The register in which an element starts. */
  public int register(int block, int row, int column) {
    return bitOf(address(block, row, column)) >> 5;
  }

  /** The bit of that register at which it starts. */
  public int lowBit(int block, int row, int column) {
    return bitOf(address(block, row, column)) & 31;
  }

  /** Its last bit, counted from that register. */
  public int highBit(int block, int row, int column) {
    return lowBit(block, row, column) + width() - 1;
  }

  /** The place of an element's first copy. */
  public Place place(int block, int row, int column) {
    return placeOf(address(block, row, column));
  }

  /** The places of all copies of an element. */
  public List<Place> places(int block, int row, int column) {
    int address = address(block, row, column);
    List<Place> places = new ArrayList<>();
    for (int offset = 0; offset < lanes; offset += lanes / copies()) {
      places.add(placeOf(address + offset));
    }
    return Collections.unmodifiableList(places);
  }

  /**
   * The first element that has this bit, as {@code (block * rows() + row) * columns() + column}; -1
   * if the instruction does not use the bit.
   *
   * @throws InstructionException if the operand has no such bit
   */
  public int indexAt(int register, int lane, int bit) {
    if (register < 0 || register >= registers() || lane < 0 || lane >= lanes || bit >>> 5 != 0) {
      throw noSuchBit(register, lane, bit);
    }
    int offset = 32 * register + bit - access.firstBit;
    int item = offset / stride;
    if (offset < 0
        || offset - item * stride >= type.bits()
        || (lane & ~access.keep) != access.set) {
      return -1;
    }
    int address = item << LANE_BITS | (((lane & access.keep) - access.rotation) & LANE_MASK);
    if ((address & ~(used | copyMask)) != 0) {
      return -1;
    }
    int number = placement.number(address);
    return sparse ? number >> 1 << 2 : number;
  }

  /** Every element that has this bit, in row-major order. */
  public List<Element> elementsAt(int register, int lane, int bit) {
    int first = indexAt(register, lane, bit);
    if (first < 0) {
      return List.of();
    }
    List<Element> elements = new ArrayList<>();
    int shared = sparse ? 3 : placement.number(LANE_MASK & ~access.keep);
    int some = 0;
    do {
      int index = first | some;
      elements.add(new Element(index / columns / rows, index / columns % rows, index % columns));
      // This counts through the subsets of the shared bits.
      some = (some - shared) & shared;
    } while (some != 0);
    return Collections.unmodifiableList(elements);
  }

  /** {@link #lane} as an integer expression in {@code block}, {@code row} and {@code column}. */
  public String laneFormula() {
    String lane = formula(true);
    if (access.rotation != 0) {
      return "(" + lane + " + " + access.rotation + ") % " + lanes;
    }
    return access.keep == LANE_MASK
        ? lane
        : "((" + lane + ") & " + access.keep + ") + " + access.set;
  }

  /** Likewise for {@code 32 * register + lowBit}. */
  public String bitFormula() {
    return formula(false);
  }

  private String formula(boolean ofLane) {
    List<String> lane = new ArrayList<>();
    List<String> bit = new ArrayList<>();
    int rowStart = Integer.numberOfTrailingZeros(storedColumns());
    int blockStart = rowStart + Integer.numberOfTrailingZeros(rows);
    int end = blockStart + Integer.numberOfTrailingZeros(blocks);
    placement.describe("row", rowStart, blockStart, 0, stride, lane, bit);
    placement.describe("column", sparse ? 1 : 0, rowStart, sparse ? 2 : 0, stride, lane, bit);
    placement.describe("block", blockStart, end, 0, stride, lane, bit);
    if (access.firstBit != 0 || bit.isEmpty()) {
      bit.add(Integer.toString(access.firstBit));
    }
    return String.join(" + ", ofLane ? lane : bit);
  }

  /** The shape and type, such as {@code A: 32x8 f16}. */
  @Override
  public String toString() {
    return matrix + ": " + (blocks > 1 ? blocks + " of " : "") + rows + "x" + columns + " " + type;
  }

  boolean isBroadcast() {
    return access.keep != LANE_MASK;
  }

  int storedColumns() {
    return sparse ? columns / 2 : columns;
  }

  /** The address of each stored element, in row-major order. */
  int[] addresses() {
    return placement.addresses();
  }

  int laneOf(int address) {
    return ((address + access.rotation) & access.keep) | access.set;
  }

  /** Where an element starts among the bits of its lane. */
  int bitOf(int address) {
    return (address >> LANE_BITS) * stride + access.firstBit;
  }

  private int width() {
    return sparse ? 2 * type.bits() : type.bits();
  }

  private Place placeOf(int address) {
    int bit = bitOf(address);
    return new Place(bit >> 5, laneOf(address), bit & 31, (bit & 31) + width() - 1);
  }

  private int address(int block, int row, int column) {
    // The sizes are powers of two, so this also catches negative coordinates.
    if (((block & -blocks) | (row & -rows) | (column & -columns)) != 0) {
      throw noSuchElement(block, row, column);
    }
    int index = (block * rows + row) * columns + column;
    return placement.address(sparse ? index >> 2 << 1 : index);
  }

  private InstructionException noSuchElement(int block, int row, int column) {
    return new InstructionException(
        this + " has no element in block " + block + ", row " + row + ", column " + column);
  }

  private InstructionException noSuchBit(int register, int lane, int bit) {
    return new InstructionException(
        this
            + " has "
            + registers()
            + " registers of "
            + lanes
            + " lanes, and so no register "
            + register
            + ", lane "
            + lane
            + ", bit "
            + bit);
  }
}
