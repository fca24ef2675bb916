package org.gfxisa.kernel.source;

import java.util.HexFormat;
import org.gfxisa.SyntaxException;
import org.gfxisa.syntax.Numbers;
import org.gfxisa.syntax.Scanner;

/** Turns the tokens of a {@link HexDump} into bytes. */
final class HexReader {
  private static final byte[] DIGITS = new byte[256];

  static {
    for (char c = 0; c < DIGITS.length; c++) {
      DIGITS[c] = (byte) (HexFormat.isHexDigit(c) ? HexFormat.fromHexDigit(c) : -1);
    }
  }

  private final Frame frame;
  private final HexPrinter out;
  private boolean started;
  private boolean bare;

  /** The bytes of a chunk that {@link #readUsual} takes. */
  private byte[] usual = new byte[0];

  HexReader(Frame frame, HexPrinter out, boolean bare) {
    this.frame = frame;
    this.out = out;
    this.bare = bare;
  }

  void read() {
    for (Chunk chunk; (chunk = frame.chunks.next()) != null; ) {
      byte[] text = chunk.bytes();
      if (!started || text == null || !readUsual(chunk, text)) {
        frame.enter(chunk);
        while (!frame.isBetweenChunks() && frame.advance()) {
          line();
        }
      }
    }
    out.decode(true);
    if (out.inGroup) {
      error(frame.end, "a '[' is never closed");
    }
  }

  /** Takes a chunk without making text of it, if all its tokens are such as {@code 0x7e}. */
  private boolean readUsual(Chunk chunk, byte[] text) {
    byte[] code = usual.length > text.length / 5 ? usual : new byte[text.length / 5 + 1];
    usual = code;
    byte[] digits = DIGITS;
    int size = 0;
    int lines = 0;
    int wrong = 0;
    for (int at = 0, last = text.length - 5; at < text.length; at++) {
      byte c = text[at];
      if (c == '0' && at <= last && text[at + 1] == 'x') {
        int value = digits[text[at + 2] & 0xff] << 4 | digits[text[at + 3] & 0xff];
        wrong |= value;
        code[size++] = (byte) value;
        at += 4;
        c = text[at];
      }
      if (c == '\n') {
        lines++;
      } else if (c != ','
          && c != ' '
          && c != '\t'
          && (c != '\r' || at + 1 == text.length || text[at + 1] != '\n')) {
        return false;
      }
    }
    if (wrong >= 0) {
      out.addAll(code, size, chunk, frame.skip(lines));
    }
    return wrong >= 0;
  }

  private static int digit(char c) {
    return c < DIGITS.length ? DIGITS[c] : -1;
  }

  private static boolean isSeparator(char c) {
    return c <= ' ' || c == ',' || c == '{' || c == '}' || c == '\u00a0';
  }

  private static boolean endsToken(char c) {
    return isSeparator(c) || c == '#' || c == ';' || c == '/' || c == '[' || c == ']';
  }

  private void line() {
    String text = frame.text;
    for (int at = frame.start; at < frame.end; ) {
      char c = text.charAt(at);
      if (isSeparator(c)) {
        at++;
      } else if (c == '#' || c == ';' || (c == '/' && text.startsWith("//", at))) {
        return;
      } else if (c == '[' || c == ']') {
        bracket(c == '[', at++);
      } else {
        int end = at + 1;
        while (end < frame.end && !endsToken(text.charAt(end))) {
          end++;
        }
        if (!started) {
          started = true;
          bare |= looksBare(text, at);
        }
        if (!token(text, at, end)) {
          return;
        }
        at = end;
      }
    }
  }

  /** Whether the first piece of input has only pairs of digits, of which one cannot be decimal. */
  private boolean looksBare(String text, int from) {
    boolean letter = false;
    for (int at = from; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '#' || c == ';' || c == '/') {
        at = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
      } else if (!endsToken(c)) {
        char second = at + 1 < text.length() ? text.charAt(++at) : ' ';
        if (digit(c) < 0
            || digit(second) < 0
            || (at + 1 < text.length() && !endsToken(text.charAt(at + 1)))) {
          return false;
        }
        letter |= digit(c) > 9 || digit(second) > 9 || (c == '0' && digit(second) > 7);
      }
    }
    return letter;
  }

  private void bracket(boolean opens, int at) {
    if (opens == out.inGroup) {
      error(at, opens ? "brackets cannot be nested" : "this has no '[' before it");
    }
    out.decode(true);
    out.inGroup = opens;
  }

  private boolean token(String text, int start, int end) {
    boolean prefixed =
        end - start > 2 && text.charAt(start) == '0' && (text.charAt(start + 1) | 32) == 'x';
    int first = prefixed ? start + 2 : start;
    long value = 0;
    int wrong = 0;
    for (int at = first; at < end; at++) {
      int digit = digit(text.charAt(at));
      wrong |= digit;
      value = value << 4 | (digit & 15);
    }
    int digits = end - first;
    if (wrong >= 0 && prefixed && digits <= 2) {
      add(value, start);
    } else if (wrong >= 0 && prefixed && digits == 8) {
      for (int i = 0; i < 4; i++) {
        add(value >> (8 * i), start);
      }
    } else if (wrong >= 0 && bare && !prefixed && digits % 2 == 0) {
      for (int at = first; at < end; at += 2) {
        add(16L * digit(text.charAt(at)) + digit(text.charAt(at + 1)), at);
      }
    } else {
      value = bare ? -1 : number(new Scanner(text, start, end));
      if (value < 0 || value > 0xff) {
        error(
            start,
            bare
                ? "this is not pairs of hexadecimal digits"
                : "this is not a byte: write 0x7e or 126, or 0x7e000200 for a word; -hex reads bare digits as bytes in order");
        return false;
      }
      add(value, start);
    }
    return true;
  }

  private long number(Scanner in) {
    try {
      long value = Numbers.readInteger(in);
      return in.atEnd() ? value : -1;
    } catch (SyntaxException _) {
      return -1;
    }
  }

  private void add(long value, int position) {
    out.add((byte) value, frame.text, frame.textLine, position);
  }

  private void error(int position, String message) {
    out.error(frame.location(position), message);
  }
}
