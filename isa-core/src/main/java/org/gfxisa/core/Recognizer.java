package org.gfxisa.core;

import org.jspecify.annotations.Nullable;

/**
 * The short way from twelve bytes to an instruction's form and size, for one thread. It has its own
 * references to the arrays that it reads, so that a loop which makes one keeps them at hand.
 */
final class Recognizer {
  /** The most bytes that it reads, and that what it recognizes may have. */
  static final int LONGEST = 3 * Integer.BYTES;

  private final long[] guesses;
  private final @Nullable Candidate[] usual;

  private final @Nullable Candidate[] candidates;
  private final long[] at0;
  private final long[] at8;
  private final long[] at16;
  private final long[] at32;
  private final long[] at40;
  private final long[] at50;
  private final long[] at55;

  private int size;

  Recognizer(Dispatch dispatch) {
    guesses = dispatch.guesses;
    usual = dispatch.usual;

    candidates = dispatch.candidates;
    long[][] windows = dispatch.screen.windows;
    at0 = windows[0];
    at8 = windows[1];
    at16 = windows[2];
    at32 = windows[3];
    at40 = windows[4];
    at50 = windows[5];
    at55 = windows[6];
  }

  /**
   * The candidate that starts with these twelve bytes; null if it takes the long way to tell.
   *
   * <p>The walk along the chain is rare, but stands here: as a method of its own it may have no
   * profile yet when its caller is compiled, and then stays a call that slows the whole loop.
   */
  @Nullable Candidate recognize(long lo, int third) {
    long guess = guesses[Dispatch.top(lo)];
    // The guess does not wait for the form, so the processor runs ahead to the next instruction.
    size = Guess.size(guess, lo);
    int cell = Guess.cell(guess, lo);
    Candidate likely = usual[cell];
    int first = (int) lo;
    int second = (int) (lo >>> Integer.SIZE);
    long passed =
        passed(at0, first)
            & passed(at8, first >>> 8)
            & passed(at16, first >>> 16)
            & passed(at32, second)
            & passed(at40, second >>> 8)
            & passed(at50, second >>> 18)
            & passed(at55, second >>> 23);
    if (likely != null && likely.passes(passed) && likely.matches(lo)) {
      return likely;
    }
    boolean isContested = false;
    for (Candidate next = candidates[cell]; next != null; next = next.next) {
      if (next.matches(lo)) {
        if (next.passes(passed)
            && !(isContested && next.yields)
            && (next.isNear || next.holdsBeyond(lo, third))) {
          size += next.extra;
          return next;
        }
        isContested = true;
      }
    }
    return null;
  }

  private static long passed(long[] window, int bits) {
    return window[bits & (window.length - 1)];
  }

  /** The size of what was last recognized. */
  int size() {
    return size;
  }
}
