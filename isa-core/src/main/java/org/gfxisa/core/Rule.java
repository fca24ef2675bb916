package org.gfxisa.core;

import org.gfxisa.VectorRegister;
import org.gfxisa.core.bits.BitTest;
import org.gfxisa.core.bits.Spec;
import org.jspecify.annotations.Nullable;

/** A restriction that involves more than one slot. It applies to building, not to decoding. */
final class Rule {
  final String message;

  /** The operands that it compares; -1 if it is about modifiers. */
  final int first;

  final int second;

  private final @Nullable BitTest test;
  private final int bankMask;

  Rule(Spec spec) {
    message = spec.text("message");
    test = BitTest.of(spec, "test");
    first = spec.integer("first", -1);
    second = spec.integer("second", -1);
    bankMask = spec.integer("banks", 0) - 1;
  }

  /** Whether it holds for an instruction's bits and its operands, one for each slot. */
  boolean holds(long lo, long hi, @Nullable Object[] operands) {
    return first < 0 ? holds(lo, hi, null, null) : holds(lo, hi, operands[first], operands[second]);
  }

  /** Likewise, given only the operands that it compares. */
  boolean holds(long lo, long hi, @Nullable Object one, @Nullable Object other) {
    if (test != null) {
      return test.holds(lo, hi);
    }
    if (!(one instanceof VectorRegister a && other instanceof VectorRegister b)) {
      return true;
    }
    return bankMask >= 0
        ? ((a.index() ^ b.index()) & bankMask) != 0
        : a.equals(b) || !a.overlaps(b);
  }
}
