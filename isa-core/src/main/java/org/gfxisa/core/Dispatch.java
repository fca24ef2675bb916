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

  /** By the top bits, their {@link Guess}. */
  final long[] guesses = new long[1 << TOP_BITS];

  // Both are by cell, and fill on demand. Threads may race: null only sends one the longer way.

  /** The first of the cell's candidates. */
  final @Nullable Candidate[] candidates;

  /** The candidate that code mostly has, which can be confirmed whatever the others say. */
  final @Nullable Candidate[] usual;

  Dispatch(Table table, TableData data, Spec root) {
    this.table = table;
    this.data = data;
    int topsRecord = root.integer("tops", 0);
    for (int top = 0; top < guesses.length; top++) {
      // The first cell (16 bits), the words (2), and the mask (9) and shift (5) of the field.
      int entry = data.integer(topsRecord, 3 * top);
      long sources =
          (long) data.integer(topsRecord, 3 * top + 1) << Integer.SIZE
              | Integer.toUnsignedLong(data.integer(topsRecord, 3 * top + 2));
      guesses[top] =
          Guess.of(entry >>> 16, entry & 31, entry >>> 5 & 511, entry >>> 14 & 3, sources);
    }
    cellsRecord = root.integer("cells", 0);
    candidates = new Candidate[data.length(cellsRecord)];
    usual = new Candidate[candidates.length];
  }

  static int top(long lo) {
    return (int) lo >>> (Integer.SIZE - TOP_BITS);
  }

  /** Until it is, a {@link Recognizer} confirms nothing. */
  boolean isWarm() {
    return coldLookUps <= 0;
  }

  /** The first of the forms to try, in order; null if there is none. */
  @Nullable Candidate candidates(long lo) {
    long guess = guesses[top(lo)];
    int cell = Guess.cell(guess, lo);
    Candidate first = candidates[cell];
    boolean isCold = !isWarm();
    if (isCold) {
      coldLookUps--;
    }
    return first != null && (isCold || first.isScreened) ? first : load(guess, cell, isCold);
  }

  private @Nullable Candidate load(long guess, int cell, boolean isCold) {
    int record = data.number(cellsRecord, cell);
    if (data.length(record) == 0) {
      return null;
    }
    if (isCold) {
      Candidate first = chain(guess, record, null);
      candidates[cell] = first;
      return first;
    }
    List<Long> key = List.of((long) record, (long) Guess.leastSize(guess), Guess.sources(guess));
    synchronized (shared) {
      Candidate first = shared.get(key);
      if (first == null) {
        first = chain(guess, record, screen);
        shared.put(key, first);
      }
      candidates[cell] = first;
      usual[cell] = usual(first);
      return first;
    }
  }

  private Candidate chain(long guess, int record, @Nullable Screen known) {
    Candidate first = null;
    int left = data.length(record);
    do {
      TableForm form = table.form(data.number(record, --left));
      first = new Candidate(form, Guess.leastSize(guess), Guess.sources(guess), known, first);
    } while (left > 0);
    return first;
  }

  /** Of those that have the guessed size, the one that fixes the fewest bits. */
  private static @Nullable Candidate usual(Candidate first) {
    Candidate best = first.extra == 0 && first.isNear ? first : null;
    for (Candidate next = first.next; next != null; next = next.next) {
      if (next.extra == 0
          && next.isNear
          && !next.yields
          && (best == null || next.fixedBits() < best.fixedBits())) {
        best = next;
      }
    }
    return best;
  }
}
