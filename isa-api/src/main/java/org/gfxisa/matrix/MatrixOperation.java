package org.gfxisa.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.gfxisa.Argument;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.Target;
import org.jspecify.annotations.Nullable;

/**
 * A matrix instruction with its modifiers, and without its registers. For each block it computes
 * {@code D = A * B + C}. Immutable.
 *
 * <p>A catalogue gives operations with no modifier set. Types, layouts, register counts and clocks
 * all answer for the modifiers chosen by {@link #with}.
 */
public final class MatrixOperation {
  final Definition definition;
  final Settings settings;

  MatrixOperation(Definition definition, List<Modifier> modifiers) {
    this.definition = definition;
    this.settings = new Settings(definition, modifiers);
  }

  public Target target() {
    return definition.target;
  }

  /** The target's own spelling. */
  public String mnemonic() {
    return definition.mnemonic;
  }

  /** The rows of A and D. */
  public int m() {
    return definition.m;
  }

  /** The columns of B and D. */
  public int n() {
    return definition.n;
  }

  /** The inner dimension; it counts a sparse A's zeros. */
  public int k() {
    return definition.k;
  }

  /** How many independent products it computes at once. */
  public int blocks() {
    return definition.blocks;
  }

  /** Whether two of each four columns of A are zero, and left out. */
  public boolean isSparse() {
    return definition.sparse;
  }

  /** Whether it takes a scale for each 32 elements along K. */
  public boolean isScaled() {
    return definition.has(Control.SCALE);
  }

  /** For how many clocks it keeps the matrix unit busy, by AMD's figures. */
  public int clocks() {
    return definition.clocks(type(Matrix.A), type(Matrix.B));
  }

  /** Multiplications and additions, those of a sparse A's zeros included. */
  public int operationCount() {
    return 2 * m() * n() * k() * blocks();
  }

  /** How far {@link MatrixCatalog#run} can be trusted to the last bit. */
  public Accuracy accuracy() {
    return definition.arithmetic.accuracy;
  }

  /** How the products are grouped and rounded, in a phrase. */
  public String rounding() {
    return definition.arithmetic.describe(isSparse() ? k() / 2 : k());
  }

  /** The matrices that it has: A to D, and any index or scales. */
  public List<Matrix> matrices() {
    return definition.matrices();
  }

  /**
   * The type of a matrix's elements.
   *
   * @throws InstructionException if it has no such matrix
   */
  public ElementType type(Matrix matrix) {
    boolean isScale = matrix == Matrix.SCALE_A || matrix == Matrix.SCALE_B;
    if ((matrix == Matrix.K && !isSparse()) || (isScale && !isScaled())) {
      throw new InstructionException(mnemonic() + " has no " + matrix + ", only " + matrices());
    }
    return settings.type(matrix);
  }

  /** The number of registers in a matrix's operand. */
  public int registers(Matrix matrix) {
    return layout(matrix).registers();
  }

  /** Where a matrix's elements are. It is built on each call: keep it for repeated look-ups. */
  public Layout layout(Matrix matrix) {
    return new Layout(definition, matrix, type(matrix), settings.access(matrix));
  }

  /** The names of the modifiers that can change its result. */
  public List<String> modifierNames() {
    return Settings.names(definition);
  }

  /** The modifiers that are not zero. */
  public List<Modifier> modifiers() {
    return List.copyOf(settings.modifiers());
  }

  /**
   * This operation with some modifiers set.
   *
   * @throws InstructionException if the hardware's result would be undefined
   */
  public MatrixOperation with(Modifier... modifiers) {
    List<Modifier> all = settings.modifiers();
    all.addAll(Arrays.asList(modifiers));
    return new MatrixOperation(definition, all);
  }

  /**
   * This operation with the modifiers that make A and B these types, such as the bits that make
   * integers signed; empty if it cannot multiply them.
   */
  public Optional<MatrixOperation> withInputs(ElementType a, ElementType b) {
    MatrixOperation chosen = this;
    List<ElementType> formats = definition.formats;
    if (definition.has(Control.FORMATS) && formats.contains(a) && formats.contains(b)) {
      chosen =
          with(Modifier.of("cbsz", formats.indexOf(a)), Modifier.of("blgp", formats.indexOf(b)));
    } else if (definition.has(Control.SIGN)) {
      chosen =
          with(Modifier.of("neg_lo", (a == definition.a ? 0 : 1) | (b == definition.b ? 0 : 2)));
    }
    boolean fits = chosen.type(Matrix.A) == a && chosen.type(Matrix.B) == b;
    return fits ? Optional.of(chosen) : Optional.empty();
  }

  /**
   * Builds the instruction, with this operation's modifiers.
   *
   * @param operands D, A, B, then C or a sparse operation's index, then any scales
   * @throws InstructionException if they break a rule of the target
   */
  public Instruction create(Operand... operands) {
    List<Argument> arguments = new ArrayList<>(Arrays.asList(operands));
    arguments.addAll(settings.modifiers());
    return target().opcode(mnemonic()).create(arguments);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MatrixOperation that
        && target().name().equals(that.target().name())
        && definition.lanes == that.definition.lanes
        && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** The mnemonic and any modifiers. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(mnemonic());
    for (Modifier modifier : settings.modifiers()) {
      text.append(' ').append(modifier);
    }
    return text.toString();
  }
}
