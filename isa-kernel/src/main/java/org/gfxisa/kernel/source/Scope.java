package org.gfxisa.kernel.source;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gfxisa.kernel.elf.RelocationType;
import org.gfxisa.syntax.Expression;
import org.gfxisa.syntax.ExpressionParser;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Symbols;
import org.jspecify.annotations.Nullable;

/** The symbols of a source file. */
final class Scope implements Symbols {
  private final Assembly assembly;
  private final Map<String, SourceSymbol> symbols = new LinkedHashMap<>();

  /** For each numeric label, under the names {@code 1b} and {@code 1f}: the last and the next. */
  private final Map<String, SourceSymbol> numbered = new HashMap<>();

  final Evaluator evaluator;

  Scope(Assembly assembly) {
    this.assembly = assembly;
    evaluator = new Evaluator(assembly);
  }

  Collection<SourceSymbol> all() {
    return symbols.values();
  }

  /** The symbol with this name, which is made if it is new. */
  SourceSymbol get(String name) {
    SourceSymbol symbol = symbols.get(name);
    if (symbol == null) {
      assembly.keep();
      symbol = new SourceSymbol(name);
      symbols.put(name, symbol);
    }
    return symbol;
  }

  boolean isDefined(String name) {
    SourceSymbol symbol = symbols.get(name);
    return symbol != null && symbol.isDefined();
  }

  @Override
  public @Nullable Expression symbol(String name, String specifier) {
    RelocationType type = specifier.isEmpty() ? null : RelocationType.of(specifier);
    if (type == null && !specifier.isEmpty()) {
      throw assembly.error(
          "there is no relocation @"
              + specifier
              + "; there are rel32@lo, rel32@hi, rel64,"
              + " abs32@lo, abs32@hi, abs64, gotpcrel, gotpcrel32@lo and gotpcrel32@hi");
    }
    SourceSymbol symbol = lookUp(name);
    if (symbol == null) {
      return null;
    }
    if (type == null && symbol.assigned instanceof Expression.Constant known) {
      return known;
    }
    Reference reference = new Reference(symbol, name, type);
    Expression result = symbol.assigned == null ? reference : fold(reference);
    if (result instanceof Reference) {
      assembly.keep();
    }
    return result;
  }

  private @Nullable SourceSymbol lookUp(String name) {
    if (name.equals(".")) {
      return assembly.sections.place(internal(name));
    }
    if (name.isEmpty() || !Scanner.isDigit(name.charAt(0)) || symbols.containsKey(name)) {
      assembly.predefined.beforeUse(name);
      return get(name);
    }
    if (name.endsWith("f") && !numbered.containsKey(name)) {
      numbered.put(name, internal(name));
    }
    return numbered.get(name);
  }

  private static SourceSymbol internal(String name) {
    SourceSymbol symbol = new SourceSymbol(name);
    symbol.isInternal = true;
    return symbol;
  }

  @Override
  public @Nullable Expression call(String function, List<Expression> arguments) {
    Call call = new Call(function, arguments);
    return call.exists() ? fold(call) : null;
  }

  /**
   * The expression's value, if it has one now. A distance between labels stays an expression: as in
   * LLVM, it always takes a literal word, however small it turns out.
   */
  private Expression fold(Expression expression) {
    try {
      Value value = evaluator.evaluate(expression);
      return value.isConstant() && !value.usesLabels()
          ? new Expression.Constant(value.constant())
          : expression;
    } catch (Evaluator.Failure _) {
      return expression;
    }
  }

  Expression expression(Scanner in) {
    return ExpressionParser.expression(in, this);
  }

  /** Takes an expression whose value must be known now. */
  long constant(Scanner in) {
    in.peek();
    int start = in.position();
    try {
      return evaluator.constant(expression(in));
    } catch (Evaluator.Failure e) {
      throw in.error(start, e.reason);
    }
  }

  long constant(Scanner in, long least, long most, String what) {
    in.peek();
    int start = in.position();
    long value = constant(in);
    if (value < least || value > most) {
      String range = most == Long.MAX_VALUE ? "at least " + least : "from " + least + " to " + most;
      throw in.error(start, what + " must be " + range + ", and " + value + " is not");
    }
    return value;
  }

  /** Puts a label at the current place. */
  SourceSymbol label(String name, boolean isNumeric) {
    SourceSymbol symbol;
    if (isNumeric) {
      symbol = Objects.requireNonNullElse(numbered.remove(name + "f"), internal(name));
      numbered.put(name + "b", symbol);
    } else {
      symbol = undefined(name);
    }
    return assembly.sections.place(symbol);
  }

  /** The symbol with this name, which is about to get its one definition. */
  SourceSymbol undefined(String name) {
    SourceSymbol symbol = get(name);
    if (symbol.isDefined()) {
      throw assembly.error("'" + name + "' is defined already");
    }
    symbol.canBeAssigned = false;
    return symbol;
  }

  SourceSymbol assign(String name, Expression value) {
    SourceSymbol symbol = get(name);
    if (!symbol.canBeAssigned) {
      throw assembly.error("'" + name + "' is defined already, and cannot change");
    }
    if (symbol.assigned != null) {
      SourceSymbol old = symbol;
      symbol = new SourceSymbol(name);
      symbol.binding = old.binding;
      symbol.hasBinding = old.hasBinding;
      symbol.visibility = old.visibility;
      symbol.type = old.type;
      symbol.isInternal = old.isInternal;
      symbols.put(name, symbol);
    }
    symbol.assigned = value;
    return symbol;
  }
}
