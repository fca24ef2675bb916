package org.gfxisa.syntax;

import java.util.Objects;
import org.gfxisa.SyntaxException;

/**
 * A position in one statement. Every method that takes a token first skips blanks and comments.
 *
 * <p>{@code ;} and {@code //} end the statement. Columns count from its start.
 */
public final class Scanner {
  /** What {@link #peek()} gives when the statement is over. */
  public static final char END = '\uffff';

  private static final int LONGEST_REASON = 1000;
  private static final int KEPT_OF_REASON = 200;
  private static final int NAME_START = 1;
  private static final int NAME_PART = 2;
  private static final byte[] CLASSES = new byte[128];

  static {
    for (char c = 0; c < CLASSES.length; c++) {
      boolean starts = ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '.' || c == '$';
      CLASSES[c] = (byte) (starts ? NAME_START | NAME_PART : isDigit(c) ? NAME_PART : 0);
    }
  }

  private final String text;
  private final int start;
  private final int end;
  private int at;

  public Scanner(String text) {
    this(text, 0, text.length());
  }

  /** Scans the characters of {@code text} from {@code start} up to {@code end}. */
  public Scanner(String text, int start, int end) {
    Objects.checkFromToIndex(start, end, text.length());
    this.text = text;
    this.start = start;
    this.end = end;
    this.at = start;
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  public static boolean isNameStart(char c) {
    return c < CLASSES.length && (CLASSES[c] & NAME_START) != 0;
  }

  public static boolean isNamePart(char c) {
    return c < CLASSES.length && (CLASSES[c] & NAME_PART) != 0;
  }

  /** The whole string, of which the statement may be a part. */
  public String text() {
    return text;
  }

  /** The index in {@link #text()} of the next character. */
  public int position() {
    return at;
  }

  /** The index in {@link #text()} after the statement's last character. */
  public int end() {
    return end;
  }

  public void seek(int position) {
    at = position;
  }

  /** The character at an index in {@link #text()}, or {@link #END} past the statement. */
  public char charAt(int position) {
    return position < end ? text.charAt(position) : END;
  }

  /** Moves to the next token and returns its first character, or {@link #END}. */
  public char peek() {
    char c = charAt(at);
    if (c == ' ') {
      c = charAt(++at);
    }
    return c > ' ' && c != ';' && c != '/' && c != '\ufeff' ? c : skipBlanks();
  }

  private char skipBlanks() {
    while (true) {
      char c = charAt(at);
      if (c == ' ' || c == '\t' || c == '\r' || c == '\n' || (c == '\ufeff' && at == start)) {
        at++;
      } else if (c == '/' && charAt(at + 1) == '*') {
        skipBlockComment();
      } else if (c == ';' || (c == '/' && charAt(at + 1) == '/')) {
        while (at < end && text.charAt(at) != '\n') {
          at++;
        }
      } else {
        return c;
      }
    }
  }

  private void skipBlockComment() {
    int close = text.indexOf("*/", at + 2);
    if (close < 0 || close + 2 > end) {
      throw error("this comment is never closed");
    }
    at = close + 2;
  }

  public boolean atEnd() {
    return peek() == END && at >= end;
  }

  /** Takes {@code c} if it is next. */
  public boolean accept(char c) {
    if (peek() != c) {
      return false;
    }
    at++;
    return true;
  }

  /** Takes {@code c}, which must be next. */
  public void expect(char c) {
    if (!accept(c)) {
      throw expected("'" + c + "'");
    }
  }

  /** Takes the next token if it is exactly this name. */
  public boolean acceptName(String name) {
    peek();
    int after = at + name.length();
    if (after > end || !text.startsWith(name, at) || isNamePart(charAt(after))) {
      return false;
    }
    at = after;
    return true;
  }

  /** The index after the run of name characters that starts at the next token. */
  public int nameEnd() {
    peek();
    int after = at;
    while (isNamePart(charAt(after))) {
      after++;
    }
    return after;
  }

  /** Takes the next token, which must be a name. */
  public String name() {
    if (!isNameStart(peek())) {
      throw expected("a name");
    }
    int first = at;
    at = nameEnd();
    return text.substring(first, at);
  }

  /** An error at the next character. */
  public SyntaxException error(String reason) {
    return error(at, reason);
  }

  /** An error at an index in {@link #text()}. */
  public SyntaxException error(int position, String reason) {
    // A reason may quote a name from the text, which has no limit of its own.
    int length = reason.length();
    String brief =
        length <= LONGEST_REASON
            ? reason
            : reason.substring(0, KEPT_OF_REASON)
                + "..."
                + reason.substring(length - KEPT_OF_REASON);
    return new SyntaxException(position - start + 1, brief);
  }

  /** An error that says what should be next, and what is. */
  public SyntaxException expected(String what) {
    if (atEnd()) {
      return error("expected " + what + ", but the statement ends");
    }
    int after = Math.clamp(nameEnd(), text.offsetByCodePoints(at, 1), at + 60);
    return error("expected " + what + ", not '" + text.substring(at, after) + "'");
  }
}
