package org.gfxisa.kernel.pipeline;

import org.gfxisa.kernel.effects.Effects;

/**
 * Numbers all that an instruction can wait for. Of two waits that end together, the one with the
 * higher number is blamed.
 */
final class Cell {
  static final int WRITE_BACK = 0;

  // Each of these is followed by its like: counters and resources by index, the rest by unit.
  static final int COUNTER = 1;
  static final int RESOURCE = COUNTER + Long.BYTES;
  static final int REGISTER = RESOURCE + Integer.SIZE;

  /** Two registers as llvm-mca sees them; see {@link Scoreboard}. */
  static final int PAIR = REGISTER + Effects.UNITS;

  /** It takes the writes of {@link Effects#NONE}, and is cleared to answer its reads. */
  static final int NO_REGISTER = REGISTER + Effects.NONE;

  private Cell() {}
}
