package org.gfxisa.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.core.bits.Spec;
import org.jspecify.annotations.Nullable;

/** Finds the forms that a first word may start: by its top nine bits, then by its opcode field. */
final class Dispatch {
  private static final int TOP_BITS = 9;

  final Screen screen = new Screen();

  private final Table table;
  private final TableData data;
  private final int cellsRecord;

  /** Cells that have the same forms and guesses share their candidates. */
  private final Map<List<Long>, Candidate> shared = new HashMap<>();

  // A cold JVM takes some 20 ms to work out a screen, more than it would save on a few kernels.
  // Threads may race on this count: either way gives the same result.
  private int coldLookUps = 20_000;

  /**
   * By the top bits: their first cell (16 bits), the size that most of their forms have in words
   * (2), and the mask (9) and shift (5) of the field that picks a cell.
   */
  final int[] tops = new int[1 << TOP_BITS];

  /** By the top bits: the lowest bit of every field that may escape to a literal. */
  final long[] sources = new long[1 << TOP_BITS];

  // Both are by cell, and fill on demand. Threads may race: null only sends one the longer way.

  /** The first of the cell's candidates. */
  final @Nullable Candidate[] candidates;

  /** The candidate that code mostly has, which can be confirmed whatever the others say. */
  final @Nullable Candidate[] usual;

  Dispatch(Table table, TableData data, Spec root) {
    this.table = table;
    this.data = data;
    int topsRecord = root.integer("tops", 0);
    for (int top = 0; top < tops.length; top++) {
      tops[top] = data.integer(topsRecord, 3 * top);
      sources[top] =
          (long) data.integer(topsRecord, 3 * top + 1) << Integer.SIZE
              | Integer.toUnsignedLong(data.integer(topsRecord, 3 * top + 2));
    }
    cellsRecord = root.integer("cells", 0);
    candidates = new Candidate[data.length(cellsRecord)];
    usual = new Candidate[candidates.length];
  }

  static int top(long lo) {
    return (int) lo >>> (Integer.SIZE - TOP_BITS);
  }

  /** Takes an entry of {@link #tops}. The cast keeps the compiler from widening each term. */
  static int cell(int entry, long lo) {
    return (char) ((entry >>> 16) + ((int) lo >>> entry & entry >>> 5 & 0x1ff));
  }

  /** Takes an entry of {@link #tops}. */
  static int leastSize(int entry) {
    return entry >>> 12 & 12;
  }

  /**
   * Positive if one of the fields that start at these bits has the literal's code in its low byte,
   * and otherwise zero. Adding one to a byte of all ones clears its top bit.
   */
  static long escapes(long lo, long sources) {
    return lo & ~(lo + sources) & sources << 7;
  }

  /** Until it is, a {@link Recognizer} confirms nothing. */
  boolean isWarm() {
    return coldLookUps <= 0;
  }

  /** The first of the forms to try, in order; null if there is none. */
  @Nullable Candidate candidates(long lo) {
    int top = top(lo);
    int cell = cell(tops[top], lo);
    Candidate first = candidates[cell];
    boolean isCold = !isWarm();
    if (isCold) {
      coldLookUps--;
    }
    return first != null && (isCold || first.isScreened) ? first : load(top, cell, isCold);
  }

  private @Nullable Candidate load(int top, int cell, boolean isCold) {
    int record = data.number(cellsRecord, cell);
    if (data.length(record) == 0) {
      return null;
    }
    if (isCold) {
      Candidate first = chain(top, record, null);
      candidates[cell] = first;
      return first;
    }
    List<Long> key = List.of((long) record, (long) leastSize(tops[top]), sources[top]);
    synchronized (shared) {
      Candidate first = shared.get(key);
      if (first == null) {
        first = chain(top, record, screen);
        shared.put(key, first);
      }
      candidates[cell] = first;
      usual[cell] = usual(first);
      return first;
    }
  }

  private Candidate chain(int top, int record, @Nullable Screen known) {
    Candidate first = null;
    int left = data.length(record);
    do {
      TableForm form = table.form(data.number(record, --left));
      first = new Candidate(form, leastSize(tops[top]), sources[top], known, first);
    } while (left > 0);
    return first;
  }

  /** Of those that have the guessed size, the one that fixes the fewest bits. */
  private static @Nullable Candidate usual(Candidate first) {
    Candidate best = first.extra == 0 && first.isNear() ? first : null;
    for (Candidate next = first.next; next != null; next = next.next) {
      if (next.extra == 0
          && next.isNear()
          && !next.yields
          && (best == null || next.fixedBits() < best.fixedBits())) {
        best = next;
      }
    }
    return best;
  }
}
