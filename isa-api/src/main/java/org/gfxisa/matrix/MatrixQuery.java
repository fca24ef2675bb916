package org.gfxisa.matrix;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.gfxisa.InstructionException;

/** The operations of a catalogue that meet some conditions. Each method gives a narrower query. */
public final class MatrixQuery {
  private final List<MatrixOperation> operations;

  MatrixQuery(List<MatrixOperation> operations) {
    this.operations = operations;
  }

  /** Those whose blocks of D have this shape. */
  public MatrixQuery shape(int m, int n) {
    return where(operation -> operation.m() == m && operation.n() == n);
  }

  public MatrixQuery shape(int m, int n, int k) {
    return shape(m, n).where(operation -> operation.k() == k);
  }

  /** Those that cover a product of this size with no padding, and with no block left idle. */
  public MatrixQuery fitting(int m, int n, int k) {
    if (m < 1 || n < 1 || k < 1) {
      throw new InstructionException("a tile's sizes are positive, not " + m + "x" + n + "x" + k);
    }
    return where(op ->
        m % op.m() == 0
            && n % op.n() == 0
            && k % op.k() == 0
            && (long) (m / op.m()) * (n / op.n()) % op.blocks() == 0);
  }

  /** Those that multiply this type by itself, each with the modifiers that choose it. */
  public MatrixQuery inputs(ElementType type) {
    return inputs(type, type);
  }

  public MatrixQuery inputs(ElementType a, ElementType b) {
    List<MatrixOperation> kept = new ArrayList<>();
    for (MatrixOperation operation : operations) {
      operation.withInputs(a, b).ifPresent(kept::add);
    }
    return new MatrixQuery(kept);
  }

  /** Those whose C and D have this type. */
  public MatrixQuery result(ElementType type) {
    return where(operation -> operation.type(Matrix.D) == type);
  }

  public MatrixQuery where(Predicate<? super MatrixOperation> condition) {
    return new MatrixQuery(operations.stream().filter(condition).toList());
  }

  /** The matches, in the catalogue's order. */
  public List<MatrixOperation> list() {
    return List.copyOf(operations);
  }

  /**
   * The match with the most operations a clock. Ties go to the fewest blocks, then to the fewest
   * instructions for the work, then to one without scales.
   */
  public Optional<MatrixOperation> fastest() {
    return operations.stream()
        .min(
            Comparator.<MatrixOperation>comparingInt(op -> -op.operationCount() / op.clocks())
                .thenComparingInt(MatrixOperation::blocks)
                .thenComparingInt(op -> -op.operationCount())
                .thenComparing(MatrixOperation::isScaled));
  }
}
