package org.gfxisa.core;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.core.codec.Spelled;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The plain operands that a table's forms have shown, in one array, so that a form reaches each
 * with one read. Slots that read their bits alike share a row, which has an entry for each value of
 * nine adjacent bits.
 *
 * <p>A form's <i>route</i> has a step of 16 bits for each of its first four operands, lowest first:
 * where the row starts, plus where the nine bits do. The first row stays empty: the step for an
 * operand that has no row leads there, and so does zero, which ends a route.
 */
final class Glossary {
  static final int STEP = Character.SIZE;
  static final int STEPS = Long.SIZE / STEP;

  private static final int ROW = 1 << 9;
  private static final int ROWS = 32;

  /** A step into the first row. */
  private static final long NOWHERE = 1;

  /** Threads may race to fill it: the values are equal. */
  final @Nullable Spelled[] entries = new Spelled[ROWS * ROW];

  /** A slot of each row but the first. */
  private final List<OperandSlot> readers = new ArrayList<>();

  /** Where a route's next step leads. */
  static int index(long route, long lo) {
    return ((char) route & -ROW) | ((int) (lo >>> route) & (ROW - 1));
  }

  /** How many steps of a route come before those that are left of it. */
  static int taken(long route, long left) {
    return (Long.numberOfLeadingZeros(left) >>> 4) - (Long.numberOfLeadingZeros(route) >>> 4);
  }

  /** Enters the operand that a route's next step leads to, if it is known. */
  static void learn(@Nullable Spelled[] entries, long route, long lo, @Nullable Spelled spelled) {
    if (spelled != null
        && (char) route >= ROW
        && entries[index(route, lo)] == null
        && TextBuffer.isShort(spelled)) {
      entries[index(route, lo)] = spelled;
    }
  }

  /** The bits that must be zero for a route over these slots to be followed. */
  static long qualifiers(OperandSlot[] slots) {
    long qualifiers = 0;
    for (int i = 0; i < Math.min(slots.length, STEPS); i++) {
      qualifiers |= hasStep(slots[i]) ? slots[i].qualifiers : 0;
    }
    return qualifiers;
  }

  private static boolean hasStep(OperandSlot slot) {
    return slot.hasShortWay() && slot.separator == null;
  }

  /** Whether any form's route would still fit. */
  boolean hasRoom() {
    return 1 + readers.size() + STEPS <= ROWS;
  }

  long route(OperandSlot[] slots) {
    long route = 0;
    for (int i = 0; i < Math.min(slots.length, STEPS); i++) {
      long step = hasStep(slots[i]) ? row(slots[i]) * ROW | slots[i].shift : NOWHERE;
      route |= step << (STEP * i);
    }
    return route;
  }

  private int row(OperandSlot slot) {
    for (int i = 0; i < readers.size(); i++) {
      if (readers.get(i).readsLike(slot)) {
        return i + 1;
      }
    }
    readers.add(slot);
    return readers.size();
  }
}
