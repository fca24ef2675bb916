package org.gfxisa.kernel.flow;

import org.gfxisa.Register;
import org.gfxisa.kernel.effects.Effects;

/** A set of registers as a run of longs, with a bit for each unit. Changing one takes no branch. */
final class Units {
  /** There is one to spare, into which the last tuple may spill. */
  static final int WORDS = Register.UNITS / Long.SIZE + 2;

  private Units() {}

  /** Adds the registers of an effect, if they are wanted. */
  static void add(long[] set, int effect, boolean wanted) {
    long ones = ones(effect, wanted);
    int unit = Effects.unit(effect);
    set[unit / Long.SIZE] |= ones << unit;
    set[unit / Long.SIZE + 1] |= ones >>> 1 >>> ~unit;
  }

  static void remove(long[] set, int effect, boolean wanted) {
    long ones = ones(effect, wanted);
    int unit = Effects.unit(effect);
    set[unit / Long.SIZE] &= ~(ones << unit);
    set[unit / Long.SIZE + 1] &= ~(ones >>> 1 >>> ~unit);
  }

  private static long ones(int effect, boolean wanted) {
    return (1L << (wanted ? Effects.width(effect) : 0)) - 1;
  }
}
