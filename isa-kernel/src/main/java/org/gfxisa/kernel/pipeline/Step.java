package org.gfxisa.kernel.pipeline;

import org.gfxisa.kernel.effects.Effects;

/**
 * The registers of one instruction, in a long.
 *
 * <p>A <em>plain</em> step has places for three reads and two writes, none of them {@linkplain
 * Effects#UNUSUAL unusual}, with {@link Effects#NONE} to fill up. Each place holds a {@link Cell},
 * and above it a bit that is set for a pair. Most steps are plain, and take no loop whose end the
 * CPU would have to guess. Any other is the complement of an index into an array of effects, where
 * a list of its reads is followed by one of its writes.
 */
final class Step {
  static final int READS = 3;
  static final int PLACES = READS + 2;

  /** Ends a list of effects. */
  static final int END = 0;

  private static final int PLACE_BITS = Stamp.CELL_BITS + 1;

  /** The bits of an effect that a place takes as they are: its unit, and a width of two. */
  private static final int TAKEN = Effects.range(Effects.UNITS - 1, 2);

  /** A one in each place. */
  private static final long EACH = ((1L << (PLACES * PLACE_BITS)) - 1) / ((1 << PLACE_BITS) - 1);

  private Step() {}

  /** The plain step of five effects. */
  static long of(int read0, int read1, int read2, int write0, int write1) {
    long low = (read0 & TAKEN) | (read1 & TAKEN) << PLACE_BITS;
    long middle = (read2 & TAKEN) | (write0 & TAKEN) << PLACE_BITS;
    long high = write1 & TAKEN;
    return (low | middle << (2 * PLACE_BITS) | high << (4 * PLACE_BITS)) + EACH * Cell.REGISTER;
  }

  static boolean isPlain(long step) {
    return step >= 0;
  }

  /** A number whose low bits are the first cell in a place. */
  static int first(long step, int place) {
    return (int) (step >>> (PLACE_BITS * place));
  }

  /** 1 if a place has two registers; otherwise 0. */
  static int isPair(long step, int place) {
    return first(step, place) >>> Stamp.CELL_BITS & 1;
  }

  /** The range of units in a place; empty if it has no register. */
  static int range(long step, int place) {
    int unit = Stamp.cell(first(step, place)) - Cell.REGISTER;
    return Effects.range(unit, unit == Effects.NONE ? 0 : 1 + isPair(step, place));
  }
}
