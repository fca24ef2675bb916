package org.gfxisa.kernel.waits;

import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.waits.Pattern.Match;
import org.jspecify.annotations.Nullable;

/** The scalar registers that are {@linkplain Tables.Mark marked}, among the first 128. */
final class Marks {
  private long low;
  private long high;

  void become(Marks other) {
    low = other.low;
    high = other.high;
  }

  /** Takes in another path's marks, and tells whether that changed anything. */
  boolean merge(Marks other) {
    boolean changed = ((other.low & ~low) | (other.high & ~high)) != 0;
    low |= other.low;
    high |= other.high;
    return changed;
  }

  void setAll() {
    low = -1;
    high = -1;
  }

  /** Marks, or unmarks, the registers of a step that fit. */
  void set(@Nullable Match match, Steps steps, int step, boolean on, boolean inPairs) {
    for (int i = steps.firstEffect[step]; match != null && i < steps.firstEffect[step + 1]; i++) {
      int effect = steps.effects[i];
      if (match.takes(effect)) {
        low = on ? low | bits(effect, 0, inPairs) : low & ~bits(effect, 0, inPairs);
        high =
            on ? high | bits(effect, Long.SIZE, inPairs) : high & ~bits(effect, Long.SIZE, inPairs);
      }
    }
  }

  boolean has(int effect) {
    return ((low & bits(effect, 0, false)) | (high & bits(effect, Long.SIZE, false))) != 0;
  }

  /** The registers of an effect among the 64 scalar ones that start at {@code base}. */
  private static long bits(int effect, int base, boolean inPairs) {
    int first = Effects.unit(effect) - Effects.FIRST_SCALAR - base;
    int end = first + Effects.width(effect);
    int from = Math.max(0, inPairs ? first & ~1 : first);
    int to = Math.min(Long.SIZE, inPairs ? (end + 1) & ~1 : end);
    return from < to ? -1L >>> (Long.SIZE - (to - from)) << from : 0;
  }
}
