package org.gfxisa.kernel.pipeline;

import java.util.Arrays;
import java.util.List;
import org.gfxisa.Form;
import org.gfxisa.RegisterFile;
import org.gfxisa.Slot;
import org.gfxisa.TargetException;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Counters;
import org.gfxisa.timing.Timing;

/** What the simulator knows of some instructions, apart from their {@link Step}s. */
final class Operation {
  private static final int STANDING_FILES =
      Effects.bit(RegisterFile.EXEC) | Effects.bit(RegisterFile.MODE);

  final Timing timing;

  /** A bit for each counter that it adds to. */
  final int counters;

  /** What it waits for, as {@link Counters} packs it. */
  final long limits;

  /** Its {@linkplain #isStanding standing} reads. */
  final int[] standing;

  /** The index of the first operand that is only read, to which a read delay applies. */
  final int firstSource;

  // Sets of resources: all that it uses; those that it holds for more than a cycle; and those that
  // it has in its last cycle of issue, apart from these.
  final int resources;
  final int held;
  final int taken;

  /** Whether it may start beside the instruction before, as one of several micro-ops may. */
  final boolean overlaps;

  /** Whether it issues in one cycle, and has one latency for all its results. */
  final boolean isSingle;

  /** Whether more than its registers and resources decides when it starts. */
  final boolean awaitsMore;

  /** Whether more than its results can hold a later instruction up. */
  final boolean leavesMore;

  // These are asked for so often that going through the timing would show.
  final int latency;
  final int duration;

  /** Takes the effects of one of the instructions, of which it keeps those that are standing. */
  Operation(Form form, Timing timing, int counters, long limits, int[] effects) {
    if (Math.max(timing.duration(), timing.reciprocalThroughput()) >= Stamp.LONGEST) {
      throw new TargetException(form + " takes " + Stamp.LONGEST + " cycles or more");
    }
    this.timing = timing;
    this.counters = counters;
    this.limits = limits;
    standing = standing(effects);
    List<Slot> slots = form.slots();
    int source = 0;
    while (source < slots.size() && slots.get(source).usage().writes()) {
      source++;
    }
    firstSource = source;
    resources = timing.resourceMask();
    int longer = 0;
    for (int resource = 0; resource < Integer.SIZE; resource++) {
      longer |= timing.cyclesOn(resource) > 1 ? 1 << resource : 0;
    }
    held = longer;
    taken = timing.issueCycles() == 1 ? resources : 0;
    overlaps = timing.microOps() > 1;
    isSingle = timing.issueCycles() == 1 && timing.latency() == timing.scalarLatency();
    awaitsMore = overlaps || timing.writesBackInOrder() || limits != Counters.NO_LIMITS;
    leavesMore = held != 0 || timing.writesBackInOrder() || counters != 0;
    latency = timing.latency();
    duration = timing.duration();
  }

  /**
   * Whether an effect is an implicit read of EXEC or MODE. Most instructions have some and few wait
   * for them, so they are left out of steps.
   */
  static boolean isStanding(int effect) {
    return (effect & (Effects.READS | Effects.UNUSUAL)) == Effects.READS
        && Effects.operand(effect) == Effects.IMPLICIT
        && (STANDING_FILES >>> Effects.file(effect) & 1) != 0;
  }

  private static int[] standing(int[] effects) {
    int[] kept = new int[effects.length];
    int count = 0;
    for (int effect : effects) {
      if (isStanding(effect)) {
        kept[count++] = effect;
      }
    }
    return Arrays.copyOf(kept, count);
  }
}
