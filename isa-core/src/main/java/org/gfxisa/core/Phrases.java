package org.gfxisa.core;

import org.gfxisa.core.text.Text;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The text of operands that a {@link Glossary} has no entry for, but of which any program has only
 * a few, each many times: negated registers, AGPRs, halves, waits, delays, and small numbers.
 *
 * <p>A place keeps the first that comes to it, so the size is bounded and printing soon allocates
 * nothing. Threads may race to fill one: an entry is immutable, and says what it is for.
 */
final class Phrases {
  private static final int PLACE_BITS = 12;

  private final @Nullable Phrase[] places = new Phrase[1 << PLACE_BITS];

  private static final class Phrase extends Text {
    final OperandSlot slot;
    final long bits;

    Phrase(String text, OperandSlot slot, long bits) {
      super(text);
      this.slot = slot;
      this.bits = bits;
    }
  }

  @Nullable Text find(OperandSlot slot, long lo) {
    long bits = lo & slot.field.maskLo;
    Phrase phrase = places[place(slot, bits)];
    return phrase != null && phrase.slot == slot && phrase.bits == bits ? phrase : null;
  }

  /** Takes the text that an operand has printed as, if it is of a kind to keep and has a place. */
  void offer(OperandSlot slot, long lo, TextBuffer out, int start) {
    long bits = lo & slot.field.maskLo;
    int place = place(slot, bits);
    if (places[place] == null && slot.recurs(lo)) {
      places[place] = new Phrase(out.since(start), slot, bits);
    }
  }

  private static int place(OperandSlot slot, long bits) {
    long key = Long.rotateRight(bits, slot.shift) + ((long) slot.number << Short.SIZE);
    return (int) ((key * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - PLACE_BITS));
  }
}
