package org.gfxisa.kernel.source;

import java.util.List;
import org.gfxisa.syntax.Scanner;

/** A body with parameters, and the rules by which arguments go into it. */
record Macro(String name, List<Parameter> parameters, Input.Body body) {
  record Parameter(String name, String initial, boolean isRequired, boolean takesRest) {}

  /**
   * The body with the arguments in it.
   *
   * @param serial what {@code \@} stands for; negative to leave it
   * @param round what {@code \+} stands for
   * @param alternate whether {@code .altmacro} is on, so that a parameter needs no backslash
   */
  String expand(List<String> arguments, long serial, long round, boolean alternate) {
    String text = body.text();
    boolean bareNames = alternate && !parameters.isEmpty();
    int at = bareNames ? 0 : text.indexOf('\\');
    if (at < 0) {
      return text;
    }
    StringBuilder result = new StringBuilder(text.length() + 64);
    int copied = 0;
    while (at >= 0 && at < text.length()) {
      // The text ends in a line break, so something follows every backslash and name.
      int name = text.charAt(at) == '\\' ? at + 1 : at;
      int after = name;
      while (Scanner.isNamePart(text.charAt(after))) {
        after++;
      }
      int index = indexOf(text, name, after);
      String replacement = index < 0 ? null : arguments.get(index);
      if (index >= 0 && alternate && text.charAt(after) == '&') {
        after++;
      } else if (name > at && after == name) {
        char c = text.charAt(name);
        boolean separator = text.startsWith("()", name);
        replacement =
            separator ? "" : c == '+' ? "" + round : c == '@' && serial >= 0 ? "" + serial : null;
        after += separator ? 2 : replacement == null ? 0 : 1;
      }
      if (replacement != null) {
        result.append(text, copied, at).append(replacement);
        copied = after;
        if (result.length() - text.length() > Budget.MAX_ARGUMENTS) {
          throw new Fatal(
              "the arguments of "
                  + this.name
                  + " add more than "
                  + Budget.MAX_ARGUMENTS
                  + " characters");
        }
      }
      at = bareNames ? Math.max(after, at + 1) : text.indexOf('\\', after);
    }
    return result.append(text, copied, text.length()).toString();
  }

  /** The parameter whose name is this part of a text; -1 if there is none. */
  int indexOf(String text, int start, int end) {
    for (int i = 0; i < parameters.size(); i++) {
      String candidate = parameters.get(i).name();
      if (candidate.length() == end - start && text.startsWith(candidate, start)) {
        return i;
      }
    }
    return -1;
  }
}
