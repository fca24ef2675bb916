package org.gfxisa.kernel.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;

/** The directives that bring in text: macros, repeats and included files. */
final class Macros {
  private static final Set<String> MACRO = Set.of(".macro");
  private static final Set<String> END_MACRO = Set.of(".endm", ".endmacro");
  private static final Set<String> REPEAT = Set.of(".rep", ".rept", ".irp", ".irpc");
  private static final Set<String> END_REPEAT = Set.of(".endr");

  private static final int STEADY_ROUNDS = 4;

  private final Assembly assembly;
  private final Input input;
  private final Map<String, Macro> macros = new HashMap<>();
  private final Map<String, Long> uses = new HashMap<>();
  private long serial;
  private boolean alternate;

  Macros(Assembly assembly, Input input) {
    this.assembly = assembly;
    this.input = input;
  }

  /** Moves to the next token, and tells whether it names a macro. */
  boolean isNext(Scanner in) {
    in.peek();
    return !macros.isEmpty()
        && macros.containsKey(in.text().substring(in.position(), in.nameEnd()));
  }

  /** Calls the macro that this part of the line names, if it names one. */
  boolean call(Scanner in, int start, int end) {
    Macro macro = macros.isEmpty() ? null : macros.get(in.text().substring(start, end));
    if (macro == null) {
      return false;
    }
    List<String> arguments = arguments(in).of(macro);
    long round = uses.getOrDefault(macro.name(), 0L);
    uses.put(macro.name(), round + 1);
    assembly.budget.expand(macro.body().lines() + 1L, arguments.size());
    enter(assembly.here(), new Rounds(macro, List.of(arguments), 1, serial++, round));
    return true;
  }

  boolean directive(String name, Scanner in) {
    switch (name) {
      case ".macro" -> define(in);
      case ".rept", ".rep", ".irp", ".irpc" -> repeat(name, in);
      case ".altmacro", ".noaltmacro" -> alternate = name.equals(".altmacro");
      case ".purgem" -> {
        if (macros.remove(in.name()) == null) {
          throw assembly.error("there is no such macro");
        }
      }
      case ".exitm", ".endm", ".endmacro" -> exit(name);
      case ".endr" -> throw assembly.error(".endr has no .rept or .irp before it");
      case ".include" -> include(in);
      default -> {
        return false;
      }
    }
    return true;
  }

  private MacroArguments arguments(Scanner in) {
    return new MacroArguments(in, assembly.scope, alternate);
  }

  private Input.Body body(
      Location opener, Set<String> openers, Set<String> closers, String closer) {
    Input.Body body = input.body(openers, closers);
    if (body == null) {
      throw assembly.abort(opener, "this has no " + closer + " after it");
    }
    return body;
  }

  private void define(Scanner in) {
    Location place = assembly.here();
    // The body comes first, so that an error in this line does not let it loose.
    Input.Body body = body(place, MACRO, END_MACRO, ".endm");
    assembly.blame(place);
    int start = in.position() + 1;
    String name = in.name();
    Macro macro = new Macro(name, new ArrayList<>(), body);
    for (in.accept(','); !in.atEnd(); in.accept(',')) {
      int at = in.position();
      String parameter = in.name();
      if (macro.parameters().size() == Budget.MAX_PARAMETERS) {
        throw in.error(at, "a macro can have at most " + Budget.MAX_PARAMETERS + " parameters");
      }
      if (macro.indexOf(parameter, 0, parameter.length()) >= 0) {
        throw in.error(at, "this macro has a parameter '" + parameter + "' already");
      }
      String kind = in.accept(':') ? in.name() : "";
      if (!kind.isEmpty() && !kind.equals("req") && !kind.equals("vararg")) {
        throw in.error(at, "a parameter may be :req or :vararg, and not :" + kind);
      }
      String initial = in.accept('=') ? new MacroArguments(in, assembly.scope, false).next() : "";
      macro
          .parameters()
          .add(new Macro.Parameter(parameter, initial, kind.equals("req"), kind.equals("vararg")));
    }
    assembly.keep();
    if (macros.putIfAbsent(name, macro) != null) {
      throw in.error(start, "the macro '" + name + "' is defined already");
    }
  }

  private void repeat(String kind, Scanner in) {
    Location place = assembly.here();
    Input.Body body = body(place, REPEAT, END_REPEAT, ".endr");
    assembly.blame(place);
    List<Macro.Parameter> parameters = List.of();
    List<List<String>> rounds = new ArrayList<>();
    long count;
    if (kind.startsWith(".rep")) {
      count = assembly.scope.constant(in, 0, Long.MAX_VALUE, "the count");
    } else {
      parameters = List.of(new Macro.Parameter(in.name(), "", false, false));
      for (in.accept(','); !in.atEnd(); in.accept(',')) {
        String value = arguments(in).next();
        if (kind.equals(".irp")) {
          rounds.add(List.of(value));
        } else {
          assembly.budget.expand((long) Budget.KEPT * value.length(), 0);
          for (int at = 0; at < value.length(); at = value.offsetByCodePoints(at, 1)) {
            rounds.add(List.of(Character.toString(value.codePointAt(at))));
          }
        }
      }
      count = rounds.size();
    }
    Tokens.end(in);
    if (count > 0 && body.lines() > 0) {
      assembly.budget.expand(Math.min(count, Integer.MAX_VALUE) * body.lines(), 0);
      enter(
          place,
          new Rounds(
              new Macro(kind, parameters, body), rounds, count, rounds.isEmpty() ? -1 : serial, 0));
    }
  }

  private void enter(Location from, Rounds rounds) {
    Input.Body body = rounds.macro.body();
    input.push(new Frame(body.file(), from, body.line(), rounds), assembly.conditionals.depth());
  }

  private void exit(String directive) {
    if (input.frame.firstLine == 0) {
      throw assembly.error(directive + " is not in a macro");
    }
    assembly.conditionals.closeDownTo(input.frame.conditionals);
    input.pop();
  }

  private void include(Scanner in) {
    SourceFile file = assembly.find(in);
    Tokens.end(in);
    FileChunks chunks = new FileChunks(file);
    Chunks counted =
        new Chunks() {
          @Override
          public @Nullable Chunk next() {
            Chunk text = chunks.next();

            assembly.budget.expand(
                text == null ? Budget.FILE : 0, text == null ? 0 : text.text().length());
            return text;
          }

          @Override
          public void close() {
            chunks.close();
          }
        };
    input.push(new Frame(file.name(), assembly.here(), 0, counted), assembly.conditionals.depth());
  }

  /** Expands a body once for each round, when that round comes. */
  private final class Rounds implements Chunks {
    private final Macro macro;
    private final List<List<String>> arguments;
    private final long count;
    private final long number;
    private final long firstRound;
    private final boolean wasAlternate = alternate;
    private int done;
    private long spentBefore;
    private long lastCost;

    Rounds(Macro macro, List<List<String>> arguments, long count, long number, long firstRound) {
      this.macro = macro;
      this.arguments = arguments;
      this.count = count;
      this.number = number;
      this.firstRound = firstRound;
    }

    @Override
    public @Nullable Chunk next() {
      if (done == count) {
        return null;
      }
      refuseEarly();
      List<String> values = arguments.isEmpty() ? List.of() : arguments.get(done);
      String text = macro.expand(values, number, firstRound + done++, wasAlternate);
      assembly.budget.expand(0, Math.max(text.length(), macro.body().text().length()));
      return new Chunk(text);
    }

    /**
     * Repeats within repeats multiply, so this does not wait for the limit once rounds cost alike.
     */
    private void refuseEarly() {
      long cost = assembly.budget.spentLines() - spentBefore;
      long rest = cost * (count - done);
      if (done == STEADY_ROUNDS
          && cost == lastCost
          && rest > assembly.budget.maxLines
          && !macro.body().text().contains(".exitm")) {
        assembly.budget.expand(rest, 0);
      }
      spentBefore += cost;
      lastCost = cost;
    }
  }
}
