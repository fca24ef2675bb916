package org.gfxisa.kernel.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gfxisa.syntax.Scanner;

/** Splits the arguments of a macro, which commas or blanks separate. */
final class MacroArguments {
  private static final String OPERATORS = "+-~/*=|^&!<>";

  private final Scanner in;
  private final Scope scope;
  private final boolean alternate;

  MacroArguments(Scanner in, Scope scope, boolean alternate) {
    this.in = in;
    this.scope = scope;
    this.alternate = alternate;
  }

  /** Takes the rest of a call, and gives a value for each parameter. */
  List<String> of(Macro macro) {
    List<Macro.Parameter> parameters = macro.parameters();
    List<String> values = new ArrayList<>(Collections.nCopies(parameters.size(), ""));
    int call = in.position();
    boolean named = false;
    for (int position = 0; !in.atEnd(); position++) {
      int start = in.position();
      int index = keyword(macro);
      if (index < 0 && named) {
        throw in.error(start, "after an argument with a name, each needs its name");
      }
      named = index >= 0;
      index = named ? index : position;
      if (index >= parameters.size()) {
        throw in.error(start, macro.name() + " takes only " + parameters.size() + " arguments");
      }
      values.set(index, parameters.get(index).takesRest() ? Tokens.rest(in) : next());
      in.accept(',');
    }
    for (int i = 0; i < values.size(); i++) {
      Macro.Parameter parameter = parameters.get(i);
      if (values.get(i).isEmpty() && parameter.isRequired()) {
        throw in.error(call, macro.name() + " needs a value for '" + parameter.name() + "'");
      }
      values.set(i, values.get(i).isEmpty() ? parameter.initial() : values.get(i));
    }
    return values;
  }

  /** Takes {@code name=} if it is next, and gives that parameter's index; else -1. */
  private int keyword(Macro macro) {
    int start = in.position();
    int end = in.nameEnd();
    in.seek(end);
    if (end == start || !in.accept('=') || in.charAt(in.position()) == '=') {
      in.seek(start);
      return -1;
    }
    int index = macro.indexOf(in.text(), start, end);
    if (index < 0) {
      throw in.error(
          start, macro.name() + " has no parameter '" + in.text().substring(start, end) + "'");
    }
    return index;
  }

  /** Takes one argument. */
  String next() {
    if (alternate && in.accept('%')) {
      return Long.toString(scope.constant(in));
    }
    if (alternate && in.peek() == '<' && bracketEnd() > 0) {
      return bracketed();
    }
    StringBuilder value = new StringBuilder();
    int depth = 0;
    boolean joins = true;
    while (true) {
      int before = in.position();
      char c = in.peek();
      int at = in.position();
      boolean operator = OPERATORS.indexOf(c) >= 0;
      // Blanks end an argument, unless they are in parentheses or beside an operator.
      if (c == Scanner.END || (depth == 0 && (c == ',' || (at > before && !joins && !operator)))) {
        if (depth > 0) {
          throw in.expected("')'");
        }
        return value.toString();
      }
      value.append(in.text(), depth > 0 ? before : at, at);
      depth += c == '(' ? 1 : c == ')' && depth > 0 ? -1 : 0;
      int after =
          c == '"' || c == '\'' ? Tokens.afterQuoted(in, at) : Math.max(in.nameEnd(), at + 1);
      int quote = c == '"' && after > at + 1 ? 1 : 0;
      value.append(in.text(), at + quote, after - quote);
      in.seek(after);
      joins = operator;
    }
  }

  private int bracketEnd() {
    int at = in.position();
    while (in.charAt(at) != '>' && in.charAt(at) != Scanner.END) {
      at += in.charAt(at) == '!' ? 2 : 1;
    }
    return in.charAt(at) == '>' ? at : -1;
  }

  private String bracketed() {
    int end = bracketEnd();
    StringBuilder value = new StringBuilder();
    for (int at = in.position() + 1; at < end; at++) {
      value.append(in.charAt(in.charAt(at) == '!' ? ++at : at));
    }
    in.seek(end + 1);
    return value.toString();
  }
}
