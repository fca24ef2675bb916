package org.gfxisa.matrix;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.gfxisa.Target;

/** One {@code op} row of a target's table: an instruction, before any modifier is chosen. */
final class Definition {
  /** How many elements along K share a scale. */
  static final int SCALE_BLOCK = 32;

  final Target target;
  final int lanes;
  final String mnemonic;

  /** Its mnemonic on the processors of this generation that spell it the other way. */
  final String otherMnemonic;

  /** Its builtin's name without prefix and suffixes, or {@code -}. */
  final String stem;

  final int m;
  final int n;
  final int k;
  final int blocks;
  final ElementType a;
  final ElementType b;
  final ElementType d;
  final Set<Control> controls = EnumSet.noneOf(Control.class);
  final boolean sparse;
  final boolean repeated;
  final Arithmetic arithmetic;

  /** The IR type of an element of the vectors that carry A and B. */
  final String carrier;

  /** The types that {@link Control#FORMATS} chooses among. */
  final List<ElementType> formats;

  // Two entries where eight-bit formats differ from narrower ones: the eight-bit one first.
  private final String[] clocks;
  private final String[] spreadA;
  private final String[] spreadB;
  private final String spreadD;

  Definition(Table table, List<String> row) {
    target = table.target;
    lanes = target.waveSize();
    stem = row.get(2).equals("=") ? row.get(1) : row.get(2);
    boolean renamed = table.has("stem-mnemonics");
    mnemonic = "v_" + (renamed ? stem : row.get(1));
    otherMnemonic = "v_" + (renamed || stem.equals("-") ? row.get(1) : stem);
    String[] shape = row.get(3).split("x", -1);
    m = Integer.parseInt(shape[0]);
    n = Integer.parseInt(shape[1]);
    k = Integer.parseInt(shape[2]);
    blocks = shape.length > 3 ? Integer.parseInt(shape[3]) : 1;
    String[] inputs = row.get(4).split("_", -1);
    a = table.type(inputs[0]);
    b = table.type(inputs[inputs.length - 1]);
    d = table.type(row.get(5));
    clocks = row.get(6).split("/", -1);
    spreadA = forWave(row.get(7)).split("/", -1);
    spreadB = row.get(8).equals("=") ? spreadA : forWave(row.get(8)).split("/", -1);
    spreadD = forWave(row.get(9));
    for (String control : row.get(10).split(",", -1)) {
      if (!control.equals("-")) {
        controls.add(Control.valueOf(control.toUpperCase(Locale.ROOT).replace('-', '_')));
      }
    }
    sparse = has(Control.SELECT) || has(Control.KEY);
    repeated = table.has("repeated-inputs");
    arithmetic = table.arithmetic(row.get(11));
    carrier = row.get(12);
    formats = table.formats;
  }

  /** A spread that depends on the wave size has wave32's before a colon, and wave64's after. */
  private String forWave(String spread) {
    String[] choices = spread.replace("-", "").split(":", -1);
    return choices[lanes == 32 ? 0 : choices.length - 1];
  }

  boolean has(Control control) {
    return controls.contains(control);
  }

  List<Matrix> matrices() {
    List<Matrix> all = new ArrayList<>(List.of(Matrix.A, Matrix.B, Matrix.C, Matrix.D));
    if (sparse) {
      all.add(Matrix.K);
    }
    if (has(Control.SCALE)) {
      all.addAll(List.of(Matrix.SCALE_A, Matrix.SCALE_B));
    }
    return List.copyOf(all);
  }

  int clocks(ElementType typeA, ElementType typeB) {
    return Integer.parseInt(pick(clocks, typeA.bits() > typeB.bits() ? typeA : typeB));
  }

  int rows(Matrix matrix) {
    return matrix == Matrix.B ? k : matrix == Matrix.SCALE_B ? k / SCALE_BLOCK : m;
  }

  int columns(Matrix matrix) {
    if (matrix == Matrix.SCALE_A) {
      return k / SCALE_BLOCK;
    }
    return matrix == Matrix.A || matrix == Matrix.K ? k : n;
  }

  /** The distance in bits between neighbouring elements of a lane. */
  int stride(Matrix matrix, ElementType type) {
    return has(Control.HALF) && (matrix == Matrix.C || matrix == Matrix.D) ? 32 : type.bits();
  }

  /** The width of one lane's set of sparsity indices. */
  int indexBits() {
    int bits = ElementType.U2.bits();
    for (int bit : Placement.parse(spreadA[0])) {
      bits *= bit >= Placement.LANE_BITS ? 2 : 1;
    }
    return bits;
  }

  /**
   * A's row and the others' columns are the lane's low bits, and the block of A and B comes next.
   * The table spells the rest.
   */
  Placement placement(Matrix matrix, ElementType type) {
    int rowBits = Integer.numberOfTrailingZeros(m);
    int columnBits = Integer.numberOfTrailingZeros(n);
    int blockBits = Integer.numberOfTrailingZeros(blocks);
    int scaleBits = Integer.numberOfTrailingZeros(k / SCALE_BLOCK);
    String letters =
        switch (matrix) {
          case A, K -> pick(spreadA, type) + laneBits(0, rowBits + blockBits);
          case B -> laneBits(0, columnBits) + pick(spreadB, type) + laneBits(columnBits, blockBits);
          case C, D -> laneBits(0, columnBits) + spreadD;
          case SCALE_A -> laneBits(rowBits, scaleBits) + laneBits(0, rowBits);
          case SCALE_B -> laneBits(0, columnBits + scaleBits);
        };
    return new Placement(Placement.parse(letters));
  }

  private static String laneBits(int first, int count) {
    return "012345".substring(first, first + count);
  }

  private static String pick(String[] choices, ElementType type) {
    return choices[type.bits() < 8 ? choices.length - 1 : 0];
  }
}
