package org.gfxisa.kernel.pipeline;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.RandomAccess;

/**
 * The sums of a {@link Tally}, the longest first and otherwise in its order. A long block has
 * millions and a report reads ten, so each becomes an object only when it is asked for.
 */
final class StallSums extends AbstractList<Stall> implements RandomAccess {
  private final Stalls stalls;
  private final Tally tally;

  // For each sum in the tally's order: its instruction, and an entry that has its reason.
  private final int[] instructions;
  private final int[] entries;
  private final long[] cycles;

  /** Indices into those, by rank. */
  private final int[] ranked;

  StallSums(Stalls stalls, Tally tally) {
    this.stalls = stalls;
    this.tally = tally;
    instructions = new int[tally.size()];
    entries = new int[tally.size()];
    cycles = new long[tally.size()];
    int size = 0;
    for (int instruction = 0; instruction < tally.instructions(); instruction++) {
      int first = size;
      for (int entry = tally.last(instruction); entry != Tally.NONE; entry = tally.before(entry)) {
        // Reasons that differ in which part of one operand came last are the same stall.
        int at = first;
        while (at < size
            && !stall(instruction, entries[at], 0).equals(stall(instruction, entry, 0))) {
          at++;
        }
        instructions[at] = instruction;
        entries[at] = entry;
        cycles[at] += tally.cycles(entry);
        size = Math.max(size, at + 1);
      }
    }
    ranked = rank(cycles, size);
  }

  /** The indices of the first so many values in stable descending order. */
  private static int[] rank(long[] values, int size) {
    long[] sorted = Arrays.copyOf(values, size);
    Arrays.sort(sorted);
    // Of equal values a search always finds the same, which then counts the ranks that they take.
    int[] nextRank = new int[size];
    for (int i = 0; i < size; i++) {
      if (i + 1 == size || sorted[i + 1] != sorted[i]) {
        nextRank[Arrays.binarySearch(sorted, sorted[i])] = size - 1 - i;
      }
    }
    int[] ranked = new int[size];
    for (int i = 0; i < size; i++) {
      ranked[nextRank[Arrays.binarySearch(sorted, values[i])]++] = i;
    }
    return ranked;
  }

  private Stall stall(int instruction, int entry, long length) {
    return stalls.stall(instruction, tally.reason(entry), length);
  }

  @Override
  public Stall get(int index) {
    int at = ranked[index];
    return stall(instructions[at], entries[at], cycles[at]);
  }

  @Override
  public int size() {
    return ranked.length;
  }
}
