package org.gfxisa.matrix;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.Range;
import org.gfxisa.VectorRegister;

/** Checks the arguments of one call of a {@link Builtin}, and writes or lowers that call. */
final class Call {
  private final Builtin builtin;
  private final Definition definition;
  private final List<Parameter> parameters;

  /** What the constants so far have set. */
  private final List<Modifier> bits = new ArrayList<>();

  Call(Builtin builtin, int count) {
    this.builtin = builtin;
    definition = builtin.definition;
    parameters = builtin.parameters();
    if (count != parameters.size()) {
      throw new InstructionException(
          builtin.openClSignature() + " takes " + parameters.size() + " arguments, not " + count);
    }
  }

  String inIr(String[] arguments) {
    StringJoiner text = builtin.irArguments("i1 false");
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = parameters.get(i);
      String value = IrValues.valueOf(parameter.type, arguments[i]);
      if (value == null) {
        throw wrong(parameter, "a value of type " + parameter.irType(), arguments[i]);
      }
      if (parameter.isConstant()) {
        int number = constant(parameter, IrValues.integer(value), arguments[i]);
        value = parameter.type == IrType.FLAG ? Boolean.toString(number != 0) : "" + number;
      }
      text.add(parameter.irType() + " " + value);
    }
    // Some constants limit others.
    configure();
    return "call " + text;
  }

  Instruction lower(VectorRegister result, Operand[] arguments) {
    Map<String, Operand> matrices = new HashMap<>();
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = parameters.get(i);
      if (parameter.isConstant()) {
        long value = arguments[i] instanceof Immediate n && !n.isFloat() ? n.longValue() : -1;
        constant(parameter, value, arguments[i]);
      } else {
        matrices.put(parameter.name(), arguments[i]);
      }
    }
    MatrixOperation operation = configure();
    Operand c = arguments[builtin.parameterNames.indexOf("c")];
    if ((builtin.tied || definition.sparse) && !result.equals(c)) {
      throw new InstructionException(
          builtin.name()
              + " accumulates in place, so c must be the result's registers "
              + result
              + ", not "
              + c);
    }
    List<Operand> operands = new ArrayList<>();
    operands.add(result);
    for (Matrix matrix : List.of(Matrix.A, Matrix.B)) {
      int i = builtin.parameterNames.indexOf(matrix == Matrix.A ? "a" : "b");
      operands.add(factor(parameters.get(i), arguments[i], operation.registers(matrix)));
    }
    for (String role : List.of(definition.sparse ? "index" : "c", "a_scale", "b_scale")) {
      if (matrices.containsKey(role)) {
        operands.add(matrices.get(role));
      }
    }
    Immediate zero = Immediate.ofInt(0);
    if (zero.equals(matrices.get("a_scale")) && zero.equals(matrices.get("b_scale"))) {
      operation = withoutScales(operation);
      operands = operands.subList(0, 4);
    }
    return operation.create(operands.toArray(new Operand[0]));
  }

  private int constant(Parameter parameter, long value, Object argument) {
    Range range = parameter.range().orElseThrow();
    if (!range.contains(value)) {
      String wanted = range.max() == 0 ? "the constant 0" : "a constant from 0 to " + range.max();
      throw wrong(parameter, wanted + " on " + definition.target.name(), argument);
    }
    parameter.addModifiers(definition, (int) value, bits);
    return (int) value;
  }

  private Operand factor(Parameter parameter, Operand argument, int needed) {
    if (argument instanceof VectorRegister registers
        && (registers.width() == needed || registers.width() == parameter.type.registers())) {
      return registers.width() == needed ? registers : registers.slice(0, needed);
    }
    String wanted = needed == 1 ? "a vector register" : needed + " vector registers";
    throw wrong(parameter, wanted + " (" + parameter.openClType() + ")", argument);
  }

  private InstructionException wrong(Parameter parameter, String wanted, Object argument) {
    return new InstructionException(
        builtin.name()
            + " takes "
            + wanted
            + " as "
            + parameter.name()
            + ", not '"
            + argument
            + "'");
  }

  /** Several constants may set bits of one modifier. */
  private MatrixOperation configure() {
    Map<String, Long> values = new HashMap<>();
    List<Modifier> modifiers = new ArrayList<>();
    for (Modifier modifier : bits) {
      long value = values.getOrDefault(modifier.name(), 0L) | modifier.value();
      values.put(modifier.name(), value);
      modifiers.add(Modifier.of(modifier.name(), value));
    }
    return new MatrixOperation(definition, modifiers);
  }

  private MatrixOperation withoutScales(MatrixOperation scaled) {
    for (Definition other : builtin.siblings) {
      if (other.has(Control.FORMATS) && !other.has(Control.SCALE) && other.k == definition.k) {
        return new MatrixOperation(other, List.of())
            .withInputs(scaled.type(Matrix.A), scaled.type(Matrix.B))
            .orElseThrow();
      }
    }
    throw new InstructionException(builtin.name() + " needs its scales in registers");
  }
}
