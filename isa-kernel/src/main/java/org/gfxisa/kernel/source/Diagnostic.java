package org.gfxisa.kernel.source;

import java.util.Locale;
import java.util.Objects;

/** A message about a place in a source file. */
public record Diagnostic(Severity severity, Location location, String message) {
  private static final int WIDEST_EXCERPT = 240;
  private static final int LONGEST_TRAIL = 12;
  private static final int CONTROL_PICTURES = 0x2400;
  private static final int LONGEST_MESSAGE = 1000;

  /** Whether the input is refused for it. */
  public enum Severity {
    ERROR,
    WARNING,
    NOTE
  }

  /** A message of more than 1,000 characters, which quotes some huge name, loses its middle. */
  public Diagnostic {
    int length = message.length();
    message =
        length <= LONGEST_MESSAGE
            ? message
            : message.substring(0, LONGEST_MESSAGE / 2)
                + "..."
                + message.substring(length - LONGEST_MESSAGE / 2);
  }

  /** The message as compilers print it: place, line, caret, then the macros that led there. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    append(text, location, severity, message);
    int shown = 0;
    for (Location from = location.from(); from != null; from = from.from()) {
      if (++shown <= LONGEST_TRAIL || from.from() == null) {
        append(text.append('\n'), from, Severity.NOTE, "reached from here");
      }
    }
    return text.toString();
  }

  private static void append(StringBuilder text, Location at, Severity severity, String message) {
    text.append(at).append(": ").append(severity.name().toLowerCase(Locale.ROOT));
    appendVisibly(text.append(": "), message);
    String line = at.text();
    if (line.isBlank()) {
      return;
    }
    int caret = Math.min(at.column() - 1, line.length());
    int odd = caret < line.length() ? line.codePointAt(caret) : ' ';
    if (odd > '~' || isControl(odd)) {
      // Pasted text brings characters that cannot be seen, or that look like others.
      text.append(
          String.format(
              Locale.ROOT,
              " (here is U+%04X, %s)",
              odd,
              Objects.toString(Character.getName(odd), "unassigned")));
    }
    int first = line.length() <= WIDEST_EXCERPT ? 0 : Math.max(0, caret - WIDEST_EXCERPT / 2);
    appendVisibly(
        text.append('\n'), line.substring(first, Math.min(line.length(), first + WIDEST_EXCERPT)));
    text.append('\n');
    for (int i = first; i < caret; i++) {
      text.append(line.charAt(i) == '\t' ? '\t' : ' ');
    }
    text.append('^');
  }

  private static boolean isControl(int c) {
    return c < ' ' && c != '\t' && c != '\n';
  }

  /** Shows control characters as their pictures, so that a file cannot steer the terminal. */
  private static void appendVisibly(StringBuilder text, String part) {
    for (int i = 0; i < part.length(); i++) {
      char c = part.charAt(i);
      text.append(isControl(c) ? (char) (CONTROL_PICTURES + c) : c);
    }
  }
}
