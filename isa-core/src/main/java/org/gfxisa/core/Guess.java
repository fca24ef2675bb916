package org.gfxisa.core;

/**
 * What the top nine bits of a first word say about its instruction, packed so that one read fetches
 * all of it. Decoding is bound by its reads, and has arithmetic to spare.
 *
 * <pre>
 * bits 0, 8, 32, 41, 50  whether the field that starts there may escape to a literal
 * bits 1 to 5            the shift of the field that picks a cell
 * bits 16 to 31          the first cell
 * bits 51 to 59          the mask of the field that picks a cell
 * bits 62 and 63         how many words most of its forms have, without a literal
 * </pre>
 */
final class Guess {
  /** Where encodings start their sources. A literal from any other field takes the long way. */
  private static final long SOURCES = 1L | 1L << 8 | 1L << 32 | 1L << 41 | 1L << 50;

  private Guess() {}

  static long of(int firstCell, int shift, int mask, int words, long sources) {
    return (sources & SOURCES)
        | (long) shift << 1
        | (long) firstCell << 16
        | (long) mask << 51
        | (long) words << 62;
  }

  /** The cast keeps the compiler from widening each term. */
  static int cell(long guess, long lo) {
    int field = (int) lo >>> ((int) guess >>> 1) & (int) (guess >>> 51) & 0x1ff;
    return (char) (((int) guess >>> 16) + field);
  }

  static int leastSize(long guess) {
    return (int) (guess >>> 62) * Integer.BYTES;
  }

  /**
   * The size with a literal, if a source escapes to one: any escape carries into the count of
   * words. HotSpot would compile a condition to a branch wherever literals are under a fifth of the
   * code, and nothing predicts them.
   */
  static int size(long guess, long lo) {
    return leastSize(escapes(guess, lo) + (guess | -1L >>> 2));
  }

  /** The lowest bit of every field that may escape to a literal. */
  static long sources(long guess) {
    return guess & SOURCES;
  }

  /**
   * Those of the {@link #sources} that have the literal's code, all ones, in their low byte. Only
   * seven ones carry into the eighth bit.
   */
  static long escapes(long sources, long lo) {
    return ((lo & SOURCES * 0x7f) + SOURCES & lo) >>> 7 & SOURCES & sources;
  }
}
