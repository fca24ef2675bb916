package org.gfxisa.kernel.source;

import java.util.ArrayDeque;
import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;

/** {@code .if} and its relatives. */
final class Conditionals {
  private static final class Open {
    final @Nullable Location place;
    boolean taken;
    boolean active;
    boolean hadElse;

    Open(@Nullable Location place) {
      this.place = place;
    }
  }

  private final Assembly assembly;
  private final ArrayDeque<Open> open = new ArrayDeque<>();

  Conditionals(Assembly assembly) {
    this.assembly = assembly;
  }

  boolean isSkipping() {
    return !open.isEmpty() && !open.getFirst().active;
  }

  int depth() {
    return open.size();
  }

  void closeDownTo(int depth) {
    while (open.size() > depth) {
      open.pop();
    }
  }

  /** Reports what is still open at the end of the input. */
  void finish() {
    for (Open each : open) {
      if (each.place != null) {
        assembly.report(each.place, "this has no .endif after it");
      }
    }
  }

  boolean directive(String name, Scanner in) {
    switch (name) {
      case ".if",
          ".ifne",
          ".ifeq",
          ".ifge",
          ".ifgt",
          ".ifle",
          ".iflt",
          ".ifb",
          ".ifnb",
          ".ifc",
          ".ifnc",
          ".ifeqs",
          ".ifnes",
          ".ifdef",
          ".ifndef",
          ".ifnotdef" -> {
        if (open.size() == Budget.MAX_OPEN_CONDITIONS) {
          throw new Fatal(
              "conditions are nested more than "
                  + Budget.MAX_OPEN_CONDITIONS
                  + " deep: is an .endif missing?");
        }
        boolean skipped = isSkipping();
        Open started = new Open(skipped ? null : assembly.here());
        started.taken = skipped;
        open.push(started);
        choose(started, name, in);
      }
      case ".elseif", ".else" -> {
        Open current = open.peek();
        if (current == null || current.hadElse) {
          throw assembly.error(name + " has no .if before it");
        }
        current.hadElse = name.equals(".else");
        choose(current, name, in);
      }
      case ".endif" -> {
        if (open.poll() == null) {
          throw assembly.error(".endif has no .if before it");
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void choose(Open conditional, String name, Scanner in) {
    conditional.active = false;
    if (!conditional.taken) {
      // If the condition has an error, no branch is taken, so that it brings no others after it.
      conditional.taken = true;
      boolean holds = holds(name, in);
      Tokens.end(in);
      conditional.taken = conditional.active = holds;
    }
  }

  private boolean holds(String name, Scanner in) {
    Scope scope = assembly.scope;
    return switch (name) {
      case ".else" -> true;
      case ".ifeq" -> scope.constant(in) == 0;
      case ".ifge" -> scope.constant(in) >= 0;
      case ".ifgt" -> scope.constant(in) > 0;
      case ".ifle" -> scope.constant(in) <= 0;
      case ".iflt" -> scope.constant(in) < 0;
      case ".ifb", ".ifnb" -> Tokens.rest(in).isEmpty() == name.equals(".ifb");
      case ".ifdef", ".ifndef", ".ifnotdef" ->
          scope.isDefined(Tokens.name(in)) == name.equals(".ifdef");
      case ".ifc", ".ifnc" -> sameWords(in) == name.equals(".ifc");
      case ".ifeqs", ".ifnes" -> {
        String first = Tokens.string(in);
        in.expect(',');
        yield first.equals(Tokens.string(in)) == name.equals(".ifeqs");
      }
      default -> scope.constant(in) != 0;
    };
  }

  private static boolean sameWords(Scanner in) {
    String both = Tokens.rest(in);
    Scanner words = new Scanner(both);
    int comma = 0;
    while (comma < both.length() && both.charAt(comma) != ',') {
      comma = Tokens.afterQuoted(words, comma);
    }
    if (comma == both.length()) {
      throw in.expected("','");
    }
    return both.substring(0, comma).strip().equals(both.substring(comma + 1).strip());
  }
}
