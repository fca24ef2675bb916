package org.gfxisa.matrix;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Operand;
import org.gfxisa.VectorRegister;
import org.jspecify.annotations.Nullable;

/**
 * One of clang's matrix builtins on one target, with the LLVM intrinsic and the instruction that it
 * becomes. Immutable.
 *
 * <p>Arguments are always in the order of {@link #parameters()}. Those of the wrong number or type,
 * and constants out of range, get an {@link InstructionException}.
 */
public final class Builtin {
  private static final String PREFIX = "__builtin_amdgcn_";

  final Definition definition;
  final List<Definition> siblings;
  private final String name;
  private final String intrinsicStem;
  final boolean tied;
  private final String overloads;
  final List<String> parameterNames;

  /** Whether the intrinsic ends in a flag that the builtin lacks, and that is always false. */
  private final boolean padded;

  /** From a {@code call} row. Types are worked out on demand, so that a catalogue loads quickly. */
  Builtin(Definition definition, List<String> call, List<Definition> siblings) {
    this.definition = definition;
    this.siblings = siblings;
    tied = call.get(2).equals("tied");
    String stem = definition.stem + (tied ? "_tied" : "");
    String suffix = call.get(3).replace("*", Integer.toString(definition.lanes));
    name = PREFIX + stem + (suffix.equals("-") ? "" : suffix);
    intrinsicStem = "llvm.amdgcn." + stem.replace('_', '.');
    overloads = call.get(4);
    padded = call.getLast().equals("false");
    parameterNames = call.subList(5, call.size() - (padded ? 1 : 0));
  }

  /** Such as {@code __builtin_amdgcn_mfma_f32_32x32x8f16}. */
  public String name() {
    return name;
  }

  /** Such as {@code llvm.amdgcn.mfma.f32.32x32x8f16}, with the suffixes of any overload. */
  public String intrinsic() {
    StringBuilder text = new StringBuilder(intrinsicStem);
    if (!overloads.equals("-")) {
      for (String parameter : overloads.split(",", -1)) {
        text.append('.').append(new Parameter(definition, parameter).type.mangled());
      }
    }
    return text.toString();
  }

  /** The mnemonic that it compiles to on this target. */
  public String mnemonic() {
    return definition.mnemonic;
  }

  /** Its operation when all its constants are zero. */
  public MatrixOperation operation() {
    return new MatrixOperation(definition, List.of());
  }

  public List<Parameter> parameters() {
    List<Parameter> parameters = new ArrayList<>();
    for (String parameter : parameterNames) {
      parameters.add(new Parameter(definition, parameter));
    }
    return List.copyOf(parameters);
  }

  /** Such as {@code <16 x float>}: the type of the result, and of the parameter {@code c}. */
  public String irResultType() {
    return result().toString();
  }

  /** Its prototype in OpenCL C, without a semicolon. */
  public String openClSignature() {
    StringJoiner text = new StringJoiner(", ", result().openCl() + " " + name + "(", ")");
    for (Parameter parameter : parameters()) {
      text.add(parameter.toString());
    }
    return text.toString();
  }

  /** The declarations of those vector types in its signature that OpenCL C lacks. */
  public List<String> openClTypedefs() {
    Set<String> typedefs = new LinkedHashSet<>();
    for (Parameter parameter : parameters()) {
      typedefs.add(parameter.type.openClTypedef());
    }
    typedefs.remove("");
    return List.copyOf(typedefs);
  }

  /** The intrinsic's declaration: what follows {@code declare} in LLVM IR. */
  public String irDeclaration() {
    StringJoiner text = irArguments("i1 immarg");
    for (Parameter parameter : parameters()) {
      text.add(parameter.irType() + (parameter.isConstant() ? " immarg" : ""));
    }
    return text.toString();
  }

  /** A call in LLVM IR, with matrices named as the parameters are, and every constant zero. */
  public String irCall() {
    List<String> arguments = new ArrayList<>();
    for (Parameter parameter : parameters()) {
      arguments.add(parameter.isConstant() ? "0" : "%" + parameter.name());
    }
    return irCall(arguments.toArray(new String[0]));
  }

  /**
   * A call in LLVM IR, from the word {@code call} on.
   *
   * @param arguments IR values, such as {@code %a}, {@code zeroinitializer} or {@code 1}; a value
   *     that comes after its type, as in {@code <4 x half> %a}, has that type checked
   */
  public String irCall(String... arguments) {
    return new Call(this, arguments.length).inIr(arguments);
  }

  /**
   * The instruction that a call becomes, given registers for its result and its matrices.
   *
   * @param arguments registers, and {@link Immediate#ofInt} for each constant; {@code c} may be an
   *     inline constant. A 4- or 6-bit matrix may have the builtin's registers or just those it
   *     fills. Two scales that are the constant 0 select the instruction without scales, as in
   *     LLVM.
   */
  public Instruction lower(VectorRegister result, Operand... arguments) {
    return new Call(this, arguments.length).lower(result, arguments);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Builtin that
        && name.equals(that.name)
        && operation().equals(that.operation());
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }

  boolean isNamed(String key) {
    return key.startsWith(intrinsicStem)
        ? key.equals(intrinsicStem) || key.equals(intrinsic())
        : name.equals(key) || name.substring(PREFIX.length()).equals(key);
  }

  private IrType result() {
    return new Parameter(definition, "c").type;
  }

  StringJoiner irArguments(String padding) {
    String start = result() + " @" + intrinsic() + "(";
    return new StringJoiner(", ", start, padded ? ", " + padding + ")" : ")");
  }
}
