package org.gfxisa.kernel.pipeline;

/** For each wait counter, the {@link Stamp}s at which the operations that it counts are done. */
final class Outstanding {

  /** No wait allows this many operations, so only the latest this many need to be in order. */
  private static final int DEPTH = 64;

  private static final int RING = 2 * DEPTH;

  /** A ring for each counter, in ascending order. */
  private final long[] stamps;

  private final int[] ends;

  Outstanding(int counters) {
    stamps = new long[counters * RING];
    ends = new int[counters];
  }

  private static int place(int counter, int number) {
    return counter * RING + (number & (RING - 1));
  }

  void add(int counter, long stamp) {
    int at = ends[counter]++;
    stamps[place(counter, at)] = stamp;
    if ((int) stamps[place(counter, at - 1)] > (int) stamp) {
      sink(counter, at, stamp);
    }
  }

  private void sink(int counter, int end, long stamp) {
    int at = end;
    for (; end - at < DEPTH && (int) stamps[place(counter, at - 1)] > (int) stamp; at--) {
      stamps[place(counter, at)] = stamps[place(counter, at - 1)];
    }
    stamps[place(counter, at)] = stamp;
  }

  /** When no more than {@code limit} operations are left. */
  long reaches(int counter, int limit) {
    return stamps[place(counter, ends[counter] - 1 - limit)]
        & (limit - DEPTH) >> (Integer.SIZE - 1);
  }

  void back(int cycles) {
    Stamp.back(stamps, cycles);
  }

  void describe(Snapshot to) {
    for (int counter = 0; counter < ends.length; counter++) {
      int limit = 0;
      while (to.add(reaches(counter, limit))) {
        limit++;
      }
    }
  }
}
