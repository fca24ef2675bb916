package org.gfxisa.matrix;

import java.util.List;
import java.util.Optional;
import org.gfxisa.Modifier;
import org.gfxisa.Range;
import org.jspecify.annotations.Nullable;

/** One parameter of a {@link Builtin}: a matrix, or a constant that becomes a modifier. */
public final class Parameter {
  private final String name;
  final IrType type;
  private final int largest;

  Parameter(Definition definition, String name) {
    this.name = name;
    MatrixOperation plain = new MatrixOperation(definition, List.of());
    largest =
        switch (name) {
          case "cbsz", "abid", "blgp" -> Settings.largest(definition, field(definition, name));
          case "a_byte", "b_byte" -> 3;
          case "a_signed", "b_signed", "clamp", "high" -> 1;
          default -> -1;
        };
    type =
        switch (name) {
          case "a" -> IrType.filling(definition.carrier, plain.registers(Matrix.A));
          case "b" -> IrType.filling(definition.carrier, plain.registers(Matrix.B));
          case "c" -> IrType.filling(carrier(definition.d), plain.registers(Matrix.C));
          case "a_signed", "b_signed", "clamp", "high" -> IrType.FLAG;
          default -> IrType.WORD;
        };
  }

  private static String carrier(ElementType type) {
    if (type == ElementType.F64 || type == ElementType.F32) {
      return type == ElementType.F64 ? "double" : "float";
    }
    return type == ElementType.F16 ? "half" : "i" + type.bits();
  }

  /** The builtins keep the name blgp for the field that the assembler then calls neg. */
  private static String field(Definition definition, String name) {
    return name.equals("blgp") && definition.has(Control.NEG) ? "neg" : name;
  }

  /**
   * The matrices {@code a}, {@code b}, {@code c}, {@code index}, {@code a_scale} and {@code
   * b_scale}, or the constants {@code cbsz}, {@code abid}, {@code blgp}, {@code a_byte} and {@code
   * b_byte} (of the scale), {@code a_signed}, {@code b_signed}, {@code clamp} and {@code high} (the
   * half of C and D).
   */
  public String name() {
    return name;
  }

  /** Such as {@code <4 x half>}. */
  public String irType() {
    return type.toString();
  }

  /** Such as {@code half4}. */
  public String openClType() {
    return type.openCl();
  }

  /** The values that it takes, if it must be a constant. */
  public Optional<Range> range() {
    return largest < 0 ? Optional.empty() : Optional.of(new Range(0, largest));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parameter that
        && name.equals(that.name)
        && irType().equals(that.irType())
        && largest == that.largest;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return openClType() + " " + name;
  }

  boolean isConstant() {
    return largest >= 0;
  }

  /** Adds the bits that a value of this constant sets. */
  void addModifiers(Definition definition, int value, List<Modifier> bits) {
    int operand = name.startsWith("b_") ? 1 : 0;
    switch (name) {
      case "a_byte", "b_byte" -> {
        bits.add(Modifier.of("op_sel", (value & 1L) << operand));
        bits.add(Modifier.of("op_sel_hi", (long) value >> 1 << operand));
      }
      case "a_signed", "b_signed" -> bits.add(Modifier.of("neg_lo", (long) value << operand));
      case "high" -> bits.add(Modifier.of("op_sel", 4L * value));
      default -> bits.add(Modifier.of(field(definition, name), value));
    }
  }
}
