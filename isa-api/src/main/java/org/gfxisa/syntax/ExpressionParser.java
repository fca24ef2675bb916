package org.gfxisa.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads expressions, folding constants as it goes. */
public final class ExpressionParser {
  /** The deepest nesting of parentheses and unary operators. */
  public static final int MAX_DEPTH = 200;

  private static final List<Operator> OPERATORS = List.of(Operator.values());

  private final Scanner in;
  private final Symbols symbols;
  private int depth;

  private ExpressionParser(Scanner in, Symbols symbols) {
    this.in = in;
    this.symbols = symbols;
  }

  /** Reads a whole expression. */
  public static Expression expression(Scanner in, Symbols symbols) {
    return new ExpressionParser(in, symbols).binary(1);
  }

  /** Reads an expression with no binary operator outside parentheses, as between {@code |} bars. */
  public static Expression primary(Scanner in, Symbols symbols) {
    return new ExpressionParser(in, symbols).unary();
  }

  /** Reads an expression whose value must be known now. */
  public static long constant(Scanner in, Symbols symbols) {
    long lone = Numbers.acceptLoneInteger(in);
    return lone >= 0 ? lone : folded(in, symbols);
  }

  private static long folded(Scanner in, Symbols symbols) {
    in.peek();
    int start = in.position();
    if (expression(in, symbols) instanceof Expression.Constant constant) {
      return constant.value();
    }
    throw in.error(
        start, "this value must be known here, but it depends on a label or a later symbol");
  }

  /** Whether the next token, which starts with a digit, is neither a float nor a numeric label. */
  private static boolean isPlainInteger(Scanner in) {
    int at = in.position() + 1;
    while (Scanner.isDigit(in.charAt(at))) {
      at++;
    }
    char after = in.charAt(at);
    if (!Scanner.isNamePart(after)) {
      return true;
    }
    boolean label = (after == 'b' || after == 'f') && !Scanner.isNamePart(in.charAt(at + 1));
    return !label && !Numbers.atFloat(in);
  }

  /** Whether the next token may be a binary operator. */
  private static boolean atOperator(Scanner in) {
    return switch (in.peek()) {
      case '|', '&', '=', '!', '<', '>', '+', '-', '^', '*', '/', '%' -> true;
      default -> false;
    };
  }

  private Expression binary(int weakest) {
    Expression left = unary();
    for (Operator operator; (operator = operator()) != null && operator.precedence >= weakest; ) {
      int at = in.position();
      in.seek(at + operator.spelling().length());
      left = combine(operator, left, binary(operator.precedence + 1), at);
    }
    return left;
  }

  private @Nullable Operator operator() {
    if (atOperator(in)) {
      for (Operator operator : OPERATORS) {
        String spelling = operator.spelling();
        int at = in.position();
        if (in.charAt(at) == spelling.charAt(0)
            && (spelling.length() == 1 || in.charAt(at + 1) == spelling.charAt(1))) {
          return operator;
        }
      }
    }
    return null;
  }

  private Expression combine(Operator operator, Expression left, Expression right, int at) {
    if (left instanceof Expression.Constant a && right instanceof Expression.Constant b) {
      try {
        return new Expression.Constant(operator.apply(a.value(), b.value()));
      } catch (ArithmeticException _) {
        throw in.error(at, "division by zero");
      }
    }
    return new Expression.Binary(operator, left, right);
  }

  private Expression unary() {
    if (++depth > MAX_DEPTH) {
      throw in.error("this expression is nested more than " + MAX_DEPTH + " deep");
    }
    int at = in.position();
    Expression result;
    if (in.accept('-')) {
      result = combine(Operator.SUBTRACT, new Expression.Constant(0), unary(), at);
    } else if (in.accept('~')) {
      result = combine(Operator.XOR, new Expression.Constant(-1), unary(), at);
    } else if (in.accept('!')) {
      Expression isZero = combine(Operator.EQUAL, new Expression.Constant(0), unary(), at);
      result = combine(Operator.AND, new Expression.Constant(1), isZero, at);
    } else {
      result = in.accept('+') ? unary() : atom();
    }
    depth--;
    return result;
  }

  private Expression atom() {
    char first = in.peek();
    int start = in.position();
    if (in.accept('(') || in.accept('[')) {
      Expression inner = binary(1);
      in.expect(first == '(' ? ')' : ']');
      return inner;
    }
    if (Numbers.atFloat(in)) {
      return new Expression.Constant(Double.doubleToRawLongBits(Numbers.readFloat(in)));
    }
    if (Scanner.isDigit(first) && isPlainInteger(in)) {
      return new Expression.Constant(Numbers.readInteger(in));
    }
    if (first == '\'' && in.charAt(start + 2) == '\'') {
      in.seek(start + 3);
      return new Expression.Constant(in.charAt(start + 1));
    }
    String name = symbolName(first);
    return in.charAt(in.position()) == '(' ? call(name, start) : symbol(name, start);
  }

  private String symbolName(char first) {
    int start = in.position();
    if (first == '"') {
      return quotedName(start);
    }
    if (!Scanner.isNamePart(first)) {
      throw in.expected("an operand or expression");
    }
    in.seek(in.nameEnd());
    return in.text().substring(start, in.position());
  }

  /** A quote, a backslash and a line break in a name are escaped. */
  private String quotedName(int start) {
    StringBuilder name = new StringBuilder();
    int at = start + 1;
    for (char c; (c = in.charAt(at++)) != '"'; ) {
      if (c == Scanner.END) {
        throw in.error("this quoted name is never closed");
      }
      int escape = c == '\\' ? "\"\\nr".indexOf(in.charAt(at)) : -1;
      name.append(escape < 0 ? c : "\"\\\n\r".charAt(escape));
      at += escape < 0 ? 0 : 1;
    }
    in.seek(at);
    return name.toString();
  }

  private Expression symbol(String name, int start) {
    String specifier = "";
    while (in.accept('@')) {
      specifier = specifier.isEmpty() ? in.name() : specifier + "@" + in.name();
    }
    Expression value = symbols.symbol(name, specifier);
    if (value == null) {
      throw in.error(
          start,
          "'" + name + "' is not a register, a modifier that applies here or a known symbol");
    }
    return value;
  }

  private Expression call(String function, int start) {
    List<Expression> arguments = new ArrayList<>();
    in.expect('(');
    do {
      arguments.add(binary(1));
    } while (in.accept(','));
    in.expect(')');
    Expression value = symbols.call(function, arguments);
    if (value == null) {
      throw in.error(start, "there is no function '" + function + "' with these arguments here");
    }
    return value;
  }
}
