package org.gfxisa.kernel.source;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.gfxisa.syntax.Scanner;

/** The tokens that only directives have. */
final class Tokens {
  private static final String ESCAPES = "bfnrt\"\\'";
  private static final String ESCAPED = "\b\f\n\r\t\"\\'";

  private Tokens() {}

  /** The index after the string or character constant at {@code at}; else after one character. */
  static int afterQuoted(Scanner in, int at) {
    char first = in.charAt(at);
    if (first == '\'' && in.charAt(at + 2) == '\'') {
      return at + 3;
    }
    int after = at + 1;
    while (first == '"' && in.charAt(after) != Scanner.END) {
      char c = in.charAt(after++);
      if (c == '"') {
        break;
      }
      after += c == '\\' && in.charAt(after) != Scanner.END ? 1 : 0;
    }
    return after;
  }

  /** Takes the rest of the statement as it is written, without its comment. */
  static String rest(Scanner in) {
    in.peek();
    int start = in.position();
    int at = start;
    while (in.charAt(at) != Scanner.END
        && in.charAt(at) != ';'
        && !in.text().startsWith("//", at)) {
      at = afterQuoted(in, at);
    }
    in.seek(at);
    return in.text().substring(start, at).stripTrailing();
  }

  /** Takes a name, which may be in quotes. */
  static String name(Scanner in) {
    return in.peek() == '"' ? string(in) : in.name();
  }

  static String string(Scanner in) {
    return new String(bytes(in), StandardCharsets.UTF_8);
  }

  /** Takes a string and gives the bytes that it stands for. */
  static byte[] bytes(Scanner in) {
    in.expect('"');
    int open = in.position() - 1;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int plain = open + 1;
    for (int at = plain; ; ) {
      char c = in.charAt(at);
      if (c == Scanner.END) {
        throw in.error(open, "this string is never closed");
      } else if (c == '\ufffd') {
        throw in.error(at, "this string is not UTF-8; write other bytes as escapes, such as \\xe9");
      } else if (c != '"' && c != '\\') {
        at++;
        continue;
      }
      bytes.writeBytes(in.text().substring(plain, at).getBytes(StandardCharsets.UTF_8));
      in.seek(at + 1);
      if (c == '"') {
        return bytes.toByteArray();
      }
      bytes.write(escape(in));
      plain = at = in.position();
    }
  }

  private static int escape(Scanner in) {
    int start = in.position();
    char first = in.charAt(start);
    if (ESCAPES.indexOf(first) >= 0) {
      in.seek(start + 1);
      return ESCAPED.charAt(ESCAPES.indexOf(first));
    }
    int radix = first == 'x' || first == 'X' ? 16 : 8;
    int digits = radix == 16 ? start + 1 : start;
    int value = 0;
    int at = digits;
    for (;
        (radix == 16 || at < start + 3)
            && HexFormat.isHexDigit(in.charAt(at))
            && Character.digit(in.charAt(at), radix) >= 0;
        at++) {
      value = value * radix + Character.digit(in.charAt(at), radix);
    }
    if (at == digits || (radix == 8 && value > 0xff)) {
      throw in.error(start - 1, "this is not an escape: use \\n, \\t, \\\", \\\\, \\101 or \\x41");
    }
    in.seek(at);
    return value;
  }

  static void end(Scanner in) {
    if (!in.atEnd()) {
      throw in.expected("the end of the statement");
    }
  }
}
