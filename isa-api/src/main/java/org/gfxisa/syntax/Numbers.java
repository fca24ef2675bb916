package org.gfxisa.syntax;

/** Number tokens: decimal, {@code 0x}, {@code 0b} and octal integers, and floats. */
public final class Numbers {
  private static final byte[] DIGITS = new byte[128];

  static {
    for (char c = 0; c < DIGITS.length; c++) {
      DIGITS[c] = (byte) Math.min(Character.digit(c, 16) & 0xff, 16);
    }
  }

  private Numbers() {}

  /**
   * Whether the next token is a float, such as {@code 1.0}, {@code .5}, {@code 1e3} or {@code
   * 0x1p-2}.
   */
  public static boolean atFloat(Scanner in) {
    char first = in.peek();
    int at = in.position();
    if (!Scanner.isDigit(first)) {
      return first == '.' && Scanner.isDigit(in.charAt(at + 1));
    }
    boolean hex = first == '0' && (in.charAt(at + 1) | 32) == 'x';
    char after = in.charAt(skipDigits(in, hex ? at + 2 : at, hex ? 16 : 10));
    return after == '.' || (after | 32) == (hex ? 'p' : 'e');
  }

  /** Takes the next token, for which {@link #atFloat} holds. */
  public static double readFloat(Scanner in) {
    int start = in.position();
    boolean hex = (in.charAt(start + 1) | 32) == 'x';
    int radix = hex ? 16 : 10;
    int at = skipDigits(in, hex ? start + 2 : start, radix);
    if (in.charAt(at) == '.') {
      at = skipDigits(in, at + 1, radix);
    }
    if ((in.charAt(at) | 32) == (hex ? 'p' : 'e')) {
      char sign = in.charAt(++at);
      at = skipDigits(in, sign == '+' || sign == '-' ? at + 1 : at, 10);
    }
    in.seek(at);
    // A digit, a point and a digit are two exact integers, whose quotient is rounded just once.
    if (at - start == 3
        && Scanner.isDigit(in.charAt(start))
        && in.charAt(start + 1) == '.'
        && Scanner.isDigit(in.charAt(at - 1))) {
      return (digit(in.charAt(start)) * 10 + digit(in.charAt(at - 1))) / 10.0;
    }
    try {
      return Double.parseDouble(in.text().substring(start, at));
    } catch (NumberFormatException _) {
      throw in.error(start, "this float is malformed");
    }
  }

  /**
   * The short way through the commonest expression: takes a decimal or hexadecimal integer of up to
   * 15 digits that starts right here and that no operator follows. Otherwise gives -1 and stays.
   */
  public static long acceptLoneInteger(Scanner in) {
    int at = in.position();
    char c = in.charAt(at);
    int radix = 10;
    if (c == '0' && in.charAt(at + 1) == 'x') {
      radix = 16;
      at += 2;
      c = in.charAt(at);
    } else if (c == '0' && Scanner.isDigit(in.charAt(at + 1))) {
      return -1;
    }
    int first = at;
    long value = 0;
    for (int digit = digit(c); digit < radix; digit = digit(c)) {
      value = value * radix + digit;
      c = in.charAt(++at);
    }
    boolean ends =
        c == ','
            || c == Scanner.END
            || c == ':'
            || c == ']'
            || c == ')'
            || (c == ' ' && (Scanner.isNameStart(in.charAt(at + 1)) || in.charAt(at + 1) == ':'));
    if (!ends || at == first || at - first > 15) {
      return -1;
    }
    in.seek(at);
    return value;
  }

  /** Takes the next token, which must be an integer of at most 64 bits. */
  public static long readInteger(Scanner in) {
    char first = in.peek();
    if (!Scanner.isDigit(first)) {
      throw in.expected("an integer");
    }
    int start = in.position();
    int at = start;
    int radix = 10;
    if (first == '0') {
      int mark = in.charAt(at + 1) | 32;
      radix = mark == 'x' ? 16 : mark == 'b' ? 2 : 8;
      at += radix == 8 ? 0 : 2;
    }
    int firstDigit = at;
    long value = 0;
    for (int digit; (digit = digit(in.charAt(at))) < radix; at++) {
      if (value >>> 59 != 0
          && Long.compareUnsigned(value, Long.divideUnsigned(-1L - digit, radix)) > 0) {
        throw in.error(start, "this integer has more than 64 bits");
      }
      value = value * radix + digit;
    }
    boolean hasDigits = at > firstDigit;
    // C's suffixes mean nothing here.
    while ((in.charAt(at) | 32) == 'u' || (in.charAt(at) | 32) == 'l') {
      at++;
    }
    if (!hasDigits || Scanner.isNamePart(in.charAt(at))) {
      throw in.error(start, "this is not a base " + radix + " integer");
    }
    in.seek(at);
    return value;
  }

  private static int skipDigits(Scanner in, int from, int radix) {
    int at = from;
    while (digit(in.charAt(at)) < radix) {
      at++;
    }
    return at;
  }

  /** The value of a hexadecimal digit; 16 for any other character. */
  private static int digit(char c) {
    return c < DIGITS.length ? DIGITS[c] : 16;
  }
}
