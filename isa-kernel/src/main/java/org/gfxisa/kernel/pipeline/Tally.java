package org.gfxisa.kernel.pipeline;

import java.util.Arrays;

/** The stalled cycles of a block, in an entry for each instruction and {@link Blame#reason}. */
final class Tally {
  static final int NONE = 0;

  // An entry is two longs: the instruction's entry before it, above its reason; and its cycles.
  private static final int ENTRY = 2;

  private final int[] lastEntry;
  private long[] entries = new long[ENTRY];
  private int end = ENTRY;

  Tally(int instructions) {
    lastEntry = new int[instructions];
  }

  /** A copy with room for so many instructions. */
  Tally(Tally other, int instructions) {
    lastEntry = Arrays.copyOf(other.lastEntry, instructions);
    entries = other.entries.clone();
    end = other.end;
  }

  void add(int instruction, long blame, long times) {
    long reason = Blame.reason(blame);
    int at = lastEntry[instruction];
    while (at != NONE && reason(at) != reason) {
      at = before(at);
    }
    if (at == NONE) {
      at = end;
      end += ENTRY;
      entries = end > entries.length ? Arrays.copyOf(entries, 2 * entries.length) : entries;
      entries[at] = (long) lastEntry[instruction] << Integer.SIZE | reason;
      lastEntry[instruction] = at;
    }
    entries[at + 1] += Blame.cycles(blame) * times;
  }

  int instructions() {
    return lastEntry.length;
  }

  /** The number of entries. */
  int size() {
    return end / ENTRY - 1;
  }

  /** An instruction's newest entry, or {@link #NONE}. */
  int last(int instruction) {
    return lastEntry[instruction];
  }

  /** The entry of the same instruction that is next older, or {@link #NONE}. */
  int before(int entry) {
    return (int) (entries[entry] >>> Integer.SIZE);
  }

  long reason(int entry) {
    return Blame.reason(entries[entry]);
  }

  long cycles(int entry) {
    return entries[entry + 1];
  }
}
