package org.gfxisa.kernel.source;

import java.util.ArrayDeque;
import java.util.Locale;
import java.util.Set;
import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;

/** The stack of files and expansions that lines come from. */
final class Input {
  /** Lines of source text that are kept for later, with the place that they came from. */
  record Body(String file, int line, String text, int lines) {}

  private final ArrayDeque<Frame> outer = new ArrayDeque<>();

  Frame frame;

  Input(Frame main) {
    frame = main;
  }

  void push(Frame inner, int conditionals) {
    if (outer.size() >= Budget.MAX_NESTING) {
      inner.chunks.close();
      throw new Fatal(
          "macros, repeats and included files are nested more than "
              + Budget.MAX_NESTING
              + " deep: does one of them bring itself in?");
    }
    inner.conditionals = conditionals;
    outer.push(frame);
    frame = inner;
  }

  /** Leaves the current frame; false if it is the main file. */
  boolean pop() {
    frame.chunks.close();
    if (outer.isEmpty()) {
      return false;
    }
    frame = outer.pop();
    return true;
  }

  /** Whether the current line is not one of the main file. */
  boolean isNested() {
    return !outer.isEmpty();
  }

  void close() {
    for (boolean more = true; more; ) {
      more = pop();
    }
  }

  /**
   * Takes the following lines, up to the directive that closes them; null if none does.
   *
   * @param openers the directives that start an inner block of the same kind
   */
  @Nullable Body body(Set<String> openers, Set<String> closers) {
    StringBuilder text = new StringBuilder();
    int first = frame.line + 1;
    int line = first;
    for (int depth = 0; frame.advance(); line++) {
      Scanner in = frame.scanner();
      String directive = in.peek() == '.' ? in.name().toLowerCase(Locale.ROOT) : "";
      if (closers.contains(directive) && depth-- == 0) {
        return new Body(frame.file, first, text.toString(), line - first);
      }
      depth += openers.contains(directive) ? 1 : 0;
      for (; line < frame.line; line++) {
        text.append('\n');
      }
      text.append(frame.text, frame.start, frame.end).append('\n');
    }
    return null;
  }
}
