package org.gfxisa.kernel.pipeline;

import java.util.Arrays;

/**
 * A {@link Machine}'s state as seen from its present. Two machines with equal snapshots will take
 * equally long over the same code, and stall for the same reasons.
 */
final class Snapshot {
  private long[] values = new long[64];
  private int size;
  private int horizon;
  private int instruction;

  /** Starts anew. Nothing that is ready by the cycle {@code horizon} can stall anything again. */
  void start(int horizon, int instruction) {
    this.horizon = horizon;
    this.instruction = instruction;
    size = 0;
  }

  /** Adds a stamp, and tells whether it still matters. */
  boolean add(long stamp) {
    int ahead = Stamp.cycle(stamp) - horizon;
    addValue(ahead > 0 ? Stamp.of(ahead, Stamp.distance(stamp, instruction)) : 0);
    return ahead > 0;
  }

  /** Adds something that does not depend on the present. */
  void addValue(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  boolean matches(Snapshot other) {
    return Arrays.equals(values, 0, size, other.values, 0, other.size);
  }
}
