package org.gfxisa.kernel.waits;

import org.gfxisa.Instruction;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.effects.Variant;
import org.gfxisa.kernel.facts.Probe;
import org.gfxisa.spi.FormBits;
import org.jspecify.annotations.Nullable;

/** A variant with its role, and with the look-up of its first effects unrolled. */
final class Reading extends Variant {
  private static final int UNROLLED = 4;

  final Role role;

  /** Whether the bits that it tests decide the role, and the tables hold the effects. */
  final boolean isQuick;

  /** The {@link Probe#overwrittenSources} of the instruction that gave the role. */
  private final int overwritten;

  /** The role under another number of them. Threads may race to set it: either value is true. */
  private @Nullable Other other;

  private final int[] table0;
  private final int[] table1;
  private final int[] table2;
  private final int[] table3;
  private final int shift0;
  private final int shift1;
  private final int shift2;
  private final int shift3;
  private final boolean hasMore;

  private record Other(int overwritten, Role role) {}

  /** Takes the bits on which the role and any added effects depend. */
  Reading(Instruction sample, int[] effects, Role role, long relevant) {
    super(sample, effects, relevant == FormBits.BEYOND ? 0 : relevant);
    this.role = role;
    isQuick = isRegular && relevant != FormBits.BEYOND;
    overwritten = Probe.overwrittenSources(effects, 0, effects.length);
    table0 = table(0);
    table1 = table(1);
    table2 = table(2);
    table3 = table(3);
    shift0 = shift(0);
    shift1 = shift(1);
    shift2 = shift(2);
    shift3 = shift(3);
    hasMore = tables.length > UNROLLED;
  }

  /** Appends an instruction's effects to steps, and tells whether they were known. */
  boolean readInto(Steps steps, int step, long bits) {
    int first = entry(table0, bits >>> shift0);
    int second = entry(table1, bits >>> shift1);
    int third = entry(table2, bits >>> shift2);
    int fourth = entry(table3, bits >>> shift3);
    if (first == 0 || second == 0 || third == 0 || fourth == 0) {
      return false;
    }
    int[] out = steps.effects;
    int end = steps.firstEffect[step];
    out[end] = first;
    end += Effects.count(first);
    out[end] = second;
    end += Effects.count(second);
    out[end] = third;
    end += Effects.count(third);
    out[end] = fourth;
    end += Effects.count(fourth);
    long hashes =
        Effects.hash(first) | Effects.hash(second) | Effects.hash(third) | Effects.hash(fourth);
    if (hasMore) {
      int from = end;
      end = read(bits, UNROLLED, out, from);
      hashes |= Steps.hash(out, from, end);
    }
    steps.firstEffect[step + 1] = end;
    steps.touched[step] = hashes;
    return end >= 0;
  }

  /** The role of an instruction that has this many overwritten sources; null if it is not known. */
  @Nullable Role role(int overwrittenSources) {
    Other known = other;
    return overwrittenSources == overwritten
        ? role
        : known != null && known.overwritten == overwrittenSources ? known.role : null;
  }

  /** Notes the role of one of its instructions. */
  void learn(int[] effects, Role found) {
    int count = Probe.overwrittenSources(effects, 0, effects.length);
    if (count != overwritten && (found.relevantBits & ~role.relevantBits) == 0) {
      other = new Other(count, found);
    }
  }
}
