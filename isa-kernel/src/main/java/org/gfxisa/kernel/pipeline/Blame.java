package org.gfxisa.kernel.pipeline;

import org.gfxisa.kernel.effects.Effects;

/**
 * A {@link Stall} in the low 48 bits of a long: its length, how far back its producer is, and the
 * {@link Cell} that it waits for.
 */
final class Blame {
  static final int BITS = 48;

  private static final int CYCLES_SHIFT = Integer.SIZE;

  private Blame() {}

  /** The stall of an instruction that is next at {@code now} and waits for a key. */
  static long of(int key, int distance, int now) {
    int reason = distance << Stamp.CELL_BITS | Stamp.cell(key);
    return (long) Math.max(Stamp.cycle(key) - now, 0) << CYCLES_SHIFT
        | Integer.toUnsignedLong(reason);
  }

  static boolean isStall(long blame) {
    return cycles(blame) > 0;
  }

  static long cycles(long blame) {
    return (char) (blame >>> CYCLES_SHIFT);
  }

  /** All but the length. */
  static long reason(long blame) {
    return Integer.toUnsignedLong((int) blame);
  }

  static int distance(long blame) {
    return (int) blame >>> Stamp.CELL_BITS;
  }

  static Stall.Cause cause(long blame, Steps steps, int index) {
    int cell = Stamp.cell(blame);
    if (cell >= Cell.REGISTER) {
      return new Stall.OnRegister(steps.readOf(index, (cell - Cell.REGISTER) % Effects.UNITS));
    } else if (cell >= Cell.RESOURCE) {
      return new Stall.OnResource(steps.source.table.resources().get(cell - Cell.RESOURCE));
    } else if (cell >= Cell.COUNTER) {
      return new Stall.OnCounter(steps.source.counters.name(cell - Cell.COUNTER));
    }
    return new Stall.OnWriteBack();
  }
}
