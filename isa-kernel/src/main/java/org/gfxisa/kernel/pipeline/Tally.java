package org.gfxisa.kernel.pipeline;

import java.util.Arrays;

/** The stalled cycles of a block, summed by instruction and {@linkplain Blame#reason reason}. */
final class Tally {
  // An entry is three longs: its reason, its cycles, and the instruction's entry before it.
  private static final int ENTRY = 3;

  private final int[] lastEntry;
  private long[] entries = new long[ENTRY];
  private int end = ENTRY;

  /** Receives sums. */
  interface Visitor {
    void visit(int instruction, long reason, long cycles);
  }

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
    while (at != 0 && entries[at] != reason) {
      at = (int) entries[at + 2];
    }
    if (at == 0) {
      at = end;
      end += ENTRY;
      entries = end > entries.length ? Arrays.copyOf(entries, 2 * entries.length) : entries;
      entries[at] = reason;
      entries[at + 2] = lastEntry[instruction];
      lastEntry[instruction] = at;
    }
    entries[at + 1] += Blame.cycles(blame) * times;
  }

  void forEach(Visitor visitor) {
    for (int instruction = 0; instruction < lastEntry.length; instruction++) {
      for (int at = lastEntry[instruction]; at != 0; at = (int) entries[at + 2]) {
        visitor.visit(instruction, entries[at], entries[at + 1]);
      }
    }
  }
}
