package org.gfxisa.kernel.waits;

import java.util.BitSet;

/** The blocks of a region that are to be walked, in sweeps from the first to the last. */
final class Worklist {
  /** With one more bit than there are blocks, which keeps the set from measuring itself anew. */
  private final BitSet waiting;

  private int at = -1;

  // Bounds on what waits in this sweep and in the next, so that a short sweep takes a short time.
  private int last;
  private int nextFirst = Integer.MAX_VALUE;
  private int nextLast = -1;

  /** All blocks wait at first. */
  Worklist(int count) {
    waiting = new BitSet(count + 1);
    waiting.set(0, count + 1);
    last = count - 1;
  }

  void add(int block) {
    waiting.set(block);
    if (block > at) {
      last = Math.max(last, block);
    } else {
      nextFirst = Math.min(nextFirst, block);
      nextLast = Math.max(nextLast, block);
    }
  }

  /** Takes the next block; -1 if none waits. */
  int take() {
    if (at < last) {
      at = waiting.nextSetBit(at + 1);
    } else if (nextLast >= 0) {
      at = nextFirst;
      last = nextLast;
      nextFirst = Integer.MAX_VALUE;
      nextLast = -1;
    } else {
      return -1;
    }
    waiting.clear(at);
    return at;
  }
}
