package org.gfxisa.kernel.pipeline;

import org.gfxisa.kernel.effects.Effects;

/**
 * A {@link Stall} in a long: its length, how far back its producer is, and the {@link Cell} that it
 * waits for.
 */
final class Blame {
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

  /** The cause of a stall of an instruction with this operation and step. */
  static Stall.Cause cause(
      long blame, Operations source, Operation operation, long step, int[] effects) {
    int cell = Stamp.cell(blame);
    if (cell >= Cell.REGISTER) {
      int unit = (cell - Cell.REGISTER) % Effects.UNITS;
      return new Stall.OnRegister(Effects.register(lastRead(unit, operation, step, effects)));
    } else if (cell >= Cell.RESOURCE) {
      return new Stall.OnResource(source.table.resources().get(cell - Cell.RESOURCE));
    } else if (cell >= Cell.COUNTER) {
      return new Stall.OnCounter(source.counters.name(cell - Cell.COUNTER));
    }
    return new Stall.OnWriteBack();
  }

  /** The last of an instruction's sources that covers a unit. */
  private static int lastRead(int unit, Operation operation, long step, int[] effects) {
    int found = 0;
    if (Step.isPlain(step)) {
      for (int place = 0; place < Step.READS; place++) {
        found = covers(Step.range(step, place), unit) ? Step.range(step, place) : found;
      }
    } else {
      for (int at = (int) ~step; effects[at] != Step.END; at++) {
        found = covers(effects[at], unit) ? effects[at] : found;
      }
    }
    for (int effect : operation.standing) {
      found = covers(effect, unit) ? effect : found;
    }
    return found;
  }

  private static boolean covers(int range, int unit) {
    return Effects.unit(range) <= unit && unit < Effects.unit(range) + Effects.width(range);
  }
}
