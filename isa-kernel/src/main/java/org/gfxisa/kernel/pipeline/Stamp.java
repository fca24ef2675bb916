package org.gfxisa.kernel.pipeline;

/**
 * When something is ready, and the instruction that makes it so, in a long.
 *
 * <p>The high half is the number of that instruction. The low half is a <em>key</em>: the cycle,
 * and below it the {@link Cell} that the stamp is for. So the greatest of some keys tells both when
 * the last is ready and which it is; and the JIT takes the greater of two ints without a branch, as
 * it does not of two longs. Zero is long ago.
 */
final class Stamp {
  static final int CELL_BITS = 11;

  /** Nothing takes as many cycles as this. */
  static final int LONGEST = 1 << 15;

  /** Once a machine is past this cycle, it moves all stamps {@link #back}. */
  static final int LATE = 1 << (Integer.SIZE - CELL_BITS - 2);

  private Stamp() {}

  static long of(int cycle, int instruction) {
    return (long) instruction << Integer.SIZE | cycles(cycle);
  }

  /** What to add to a stamp or a key to make it so many cycles later. */
  static int cycles(int count) {
    return count << CELL_BITS;
  }

  static int cycle(long stamp) {
    return (int) stamp >> CELL_BITS;
  }

  static int cell(long stamp) {
    return (int) stamp & ((1 << CELL_BITS) - 1);
  }

  static long later(long one, long other) {
    return (int) one > (int) other ? one : other;
  }

  /** How many instructions before this one the stamp's maker issued. */
  static int distance(long stamp, int instruction) {
    return instruction - (int) (stamp >>> Integer.SIZE);
  }

  /** The stamp when cycles count from a later one. */
  static long back(long stamp, int cycles) {
    return cycle(stamp) < cycles ? 0 : stamp - cycles(cycles);
  }

  static void back(long[] stamps, int cycles) {
    for (int i = 0; i < stamps.length; i++) {
      stamps[i] = back(stamps[i], cycles);
    }
  }
}
