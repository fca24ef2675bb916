package org.gfxisa.kernel.source;

import java.util.Objects;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.RelocationType;
import org.gfxisa.kernel.object.Abi;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** Works out expressions from what is defined so far. */
final class Evaluator {
  /** Why an expression has no value, at least for now. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    final String reason;

    Failure(String reason) {
      super(reason, null, false, false);
      this.reason = reason;
    }
  }

  private final Assembly assembly;
  private long round;

  Evaluator(Assembly assembly) {
    this.assembly = assembly;
  }

  Value evaluate(Expression expression) throws Failure {
    round++;
    if (!assembly.input.isNested()) {
      assembly.budget.allowExpression();
    }
    return value(expression, 0);
  }

  long constant(Expression expression) throws Failure {
    return expression instanceof Expression.Constant known
        ? known.value()
        : number(evaluate(expression));
  }

  private static long number(Value value) throws Failure {
    if (value.isConstant()) {
      return value.constant();
    }
    SourceSymbol symbol = value.minus();
    if (symbol == null || (symbol.isDefined() && value.plus() != null)) {
      symbol = Objects.requireNonNull(value.plus());
    }
    throw new Failure(
        "this needs a number, but '"
            + symbol.name
            + "' is "
            + (symbol.isDefined() ? "an address" : "not defined"));
  }

  private Value value(Expression expression, int depth) throws Failure {
    if (expression instanceof Expression.Constant known) {
      return Value.of(known.value(), false);
    }
    if (depth > Budget.MAX_EXPRESSION_DEPTH) {
      throw new Failure(
          "this depends on itself, or on a chain of more than "
              + Budget.MAX_EXPRESSION_DEPTH
              + " symbols and operators");
    }
    assembly.budget.evaluate();
    try {
      if (expression instanceof Expression.Binary binary) {
        return combine(
            binary.operator(), value(binary.left(), depth + 1), value(binary.right(), depth + 1));
      }
      return expression instanceof Call call
          ? call(call, depth)
          : reference((Reference) expression, depth);
    } catch (ArithmeticException _) {
      throw new Failure("division by zero");
    }
  }

  private Value call(Call call, int depth) throws Failure {
    long[] values = new long[call.arguments().size()];
    boolean usesLabels = false;
    for (int i = 0; i < values.length; i++) {
      Value argument = value(call.arguments().get(i), depth + 1);
      values[i] = number(argument);
      usesLabels |= argument.usesLabels();
    }
    return Value.of(call.apply(values, Abi.of(assembly.target())), usesLabels);
  }

  private Value reference(Reference reference, int depth) throws Failure {
    SourceSymbol symbol = reference.symbol();
    if (symbol.assigned == null) {
      return new Value(0, symbol, null, reference.specifier(), false);
    }
    Value value = symbol.known;
    if (value == null || (!value.isConstant() && symbol.knownIn != round)) {
      value = value(symbol.assigned, depth + 1);
      symbol.known = value;
      symbol.knownIn = round;
    }
    RelocationType specifier = reference.specifier();
    if (specifier == null) {
      return value;
    }
    if (value.isConstant() && specifier.isAbsolute()) {
      return Value.of(
          specifier.size == 8 ? value.constant() : specifier.field(value.constant()) & 0xffffffffL,
          true);
    }
    if (value.plus() == null || value.minus() != null || value.specifier() != null) {
      throw new Failure(
          "@" + specifier.specifier + " needs an address, and '" + symbol.name + "' is not one");
    }
    // An alias that other files can name stands for itself.
    boolean own = symbol.binding != Elf.STB_LOCAL && value.plus().isDefined();
    return new Value(
        own ? 0 : value.constant(), own ? symbol : value.plus(), null, specifier, false);
  }

  private static Value combine(Operator operator, Value left, Value right) throws Failure {
    boolean usesLabels = left.usesLabels() || right.usesLabels();
    boolean subtracts = operator == Operator.SUBTRACT;
    if ((left.isConstant() && right.isConstant()) || (!subtracts && operator != Operator.ADD)) {
      return Value.of(operator.apply(number(left), number(right)), usesLabels);
    }
    if (right.specifier() != null && (subtracts || left.specifier() != null)) {
      throw new Failure("only a number can go with a symbol that has an @ after it");
    }
    RelocationType specifier = left.specifier() != null ? left.specifier() : right.specifier();
    long constant = operator.apply(left.constant(), right.constant());
    @Nullable SourceSymbol[] plus = {left.plus(), subtracts ? right.minus() : right.plus()};
    @Nullable SourceSymbol[] minus = {left.minus(), subtracts ? right.plus() : right.minus()};
    for (int pair = 0; pair < 4 && specifier == null; pair++) {
      SourceSymbol from = minus[pair % 2];
      SourceSymbol to = plus[pair / 2];
      if (from != null
          && to != null
          && (from.equals(to) || (from.section != null && from.section.equals(to.section)))) {
        constant += to.value - from.value;
        minus[pair % 2] = plus[pair / 2] = null;
        usesLabels = true;
      }
    }
    return new Value(constant, single(plus), single(minus), specifier, usesLabels);
  }

  private static @Nullable SourceSymbol single(@Nullable SourceSymbol[] two) throws Failure {
    SourceSymbol first = two[0];
    SourceSymbol second = two[1];
    if (first != null && second != null) {
      throw new Failure(
          "'"
              + first.name
              + "' and '"
              + second.name
              + "' are not numbers, so they cannot be added");
    }
    return first != null ? first : second;
  }
}
