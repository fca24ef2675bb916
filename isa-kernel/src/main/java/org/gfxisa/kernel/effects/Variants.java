package org.gfxisa.kernel.effects;

import org.gfxisa.Target;
import org.jspecify.annotations.Nullable;

/**
 * The variants that one analysis has met on one target, up to a limit. Threads may race to add
 * them: a variant has final fields, is tested before it is used, and is made again if it is lost.
 */
public final class Variants<V extends Variant> {
  private static final int BITS = 13;
  private static final int PROBES = 8;

  /** Moves a form's index to bits that seldom tell variants apart: those of the first registers. */
  private static final int SPREAD = 32;

  private final @Nullable Variant[] slots = new Variant[1 << BITS];

  /** By form, the variant that was met first. It is mostly the only one, and needs no hashing. */
  private final @Nullable Variant[] firsts;

  /** By form, the bits that tell any of its variants apart. */
  private final long[] contexts;

  public Variants(Target target) {
    firsts = new Variant[target.forms().size()];
    contexts = new long[target.forms().size()];
  }

  /** Whether the target has a form of this index. */
  public boolean has(int form) {
    return form < firsts.length;
  }

  /** The variant of the instruction with a form's index and these bits; null if it is not known. */
  @SuppressWarnings("unchecked") // Only add() fills the slots.
  public @Nullable V find(int form, long bits) {
    Variant first = firsts[form];
    return (V) (first == null || first.holds(bits) ? first : search(form, bits));
  }

  private @Nullable Variant search(int form, long bits) {
    int home = home(form, bits);
    for (int i = 0; i < PROBES; i++) {
      Variant variant = slots[(home + i) & (slots.length - 1)];
      if (variant == null || (variant.form == form && variant.holds(bits))) {
        return variant;
      }
    }
    return null;
  }

  /** Adds the variant of an instruction with these bits. */
  public void add(V variant, long bits) {
    if (firsts[variant.form] == null) {
      firsts[variant.form] = variant;
      return;
    }
    contexts[variant.form] |= variant.context;
    int home = home(variant.form, bits);
    int free = 0;
    while (free < PROBES && slots[(home + free) & (slots.length - 1)] != null) {
      free++;
    }
    slots[(home + free % PROBES) & (slots.length - 1)] = variant;
  }

  private int home(int form, long bits) {
    long mixed = ((bits & contexts[form]) + ((long) form << SPREAD)) * 0x9e3779b97f4a7c15L;
    return (int) (mixed >>> (Long.SIZE - BITS));
  }
}
