package org.gfxisa.core;

import org.gfxisa.core.bits.Words;

/**
 * The start of a statement as bytes, which are read eight at a time so that no branch depends on a
 * token's length. A zero follows the last.
 */
final class Line {
  private static final int LONGEST = 128;
  private static final long EACH_BYTE = 0x0101010101010101L;

  private Line() {}

  static byte[] allocate() {
    return new byte[LONGEST + Lexicon.PADDING];
  }

  /** Copies as much as fits, and returns its length; -1 if it has a character that is no byte. */
  @SuppressWarnings("deprecation") // It drops a character's upper half, which is zero here.
  static int load(String text, int from, int end, byte[] line) {
    int to = Math.min(end, from + LONGEST);
    // The optimizing compiler knows when a string has only bytes, and then drops this loop.
    for (int at = from; at < to; at++) {
      if (text.charAt(at) > 0xff) {
        return -1;
      }
    }
    text.getBytes(from, to, line, 0);
    line[to - from] = 0;
    return to - from;
  }

  /** The first index from here on with a blank, a comma, a parenthesis or the like. */
  static int tokenEnd(byte[] line, int start) {
    int end = nearTokenEnd(line, start);
    for (int from = start; end - from == 2 * Long.BYTES; end = nearTokenEnd(line, from)) {
      from = end;
    }
    return end;
  }

  /** Likewise, but no more than 16 bytes on. */
  static int nearTokenEnd(byte[] line, int start) {
    int first = span(Words.getWarm(line, start));
    return start + first + (span(Words.getWarm(line, start + Long.BYTES)) & -(first >> 3));
  }

  /** How many bytes come before the first that is a comma or less. */
  private static int span(long word) {
    long stops = (word - (',' + 1) * EACH_BYTE) & ~word & (EACH_BYTE << 7);
    return Long.numberOfTrailingZeros(stops) >> 3;
  }
}
