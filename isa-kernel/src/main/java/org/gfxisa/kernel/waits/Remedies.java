package org.gfxisa.kernel.waits;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What goes before each step of some code.
 *
 * <p>It is kept in pages. Most code needs few or none; and the collector would take one long array
 * for an old object, and keep all that it refers to long after its use.
 */
final class Remedies {
  private static final int PAGE_BITS = 6;
  private static final int PAGE = 1 << PAGE_BITS;

  private final @Nullable Remedy[] @Nullable [] pages;

  /** For each page, a bit for each step that has a remedy. */
  private final long[] filled;

  Remedies(int steps) {
    filled = new long[(steps >> PAGE_BITS) + 1];
    pages = new Remedy[filled.length][];
  }

  @Nullable Remedy get(int step) {
    return has(step) ? Objects.requireNonNull(pages[step >> PAGE_BITS])[step & (PAGE - 1)] : null;
  }

  void set(int step, @Nullable Remedy remedy) {
    @Nullable Remedy[] page = pages[step >> PAGE_BITS];
    if (page == null) {
      page = new Remedy[PAGE];
      pages[step >> PAGE_BITS] = page;
    }
    page[step & (PAGE - 1)] = remedy;
    filled[step >> PAGE_BITS] =
        (filled[step >> PAGE_BITS] & ~(1L << step)) | (remedy == null ? 0 : 1L << step);
  }

  private boolean has(int step) {
    return (filled[step >> PAGE_BITS] >>> step & 1) != 0;
  }

  /** The first step from one up to another that has a remedy; or else {@code to}. */
  int next(int from, int to) {
    for (int step = from; step < to; step = (step | (PAGE - 1)) + 1) {
      long later = filled[step >> PAGE_BITS] >>> step;
      if (later != 0) {
        return Math.min(step + Long.numberOfTrailingZeros(later), to);
      }
    }
    return to;
  }
}
