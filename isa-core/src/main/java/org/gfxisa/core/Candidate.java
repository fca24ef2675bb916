package org.gfxisa.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gfxisa.core.codec.OperandCodec;
import org.jspecify.annotations.Nullable;

/** One of the forms that a {@link Dispatch} cell may hold, with what confirms it quickly. */
final class Candidate {

  final TableForm form;

  /**
   * Whether the screen and the first eight bytes can confirm it. HotSpot at times leaves so rare a
   * test a call, were it a method, and that slows all decoding by a tenth.
   */
  final boolean isNear;

  /** How many bytes longer the form is than its cell is guessed to be. */
  final int extra;

  /**
   * Whether bits that match an earlier form, but fail one of its tests, may still be that one's.
   */
  final boolean yields;

  /** The tests of the {@link Screen} that show it to be legal, and its literal rightly guessed. */
  private final long tests;

  final boolean isScreened;

  /** The one to try after this. */
  final @Nullable Candidate next;

  /** For a form whose fields reach into the third word, the checks that read it; otherwise null. */
  private final Check @Nullable [] unscreened;

  private final long mask;
  private final long match;

  /**
   * The low byte of a field that is no source in this form, and so must not look like a literal.
   */
  private record NoEscape(long statusMask) implements Check {
    @Override
    public int status(long lo, long hi, int tail) {
      return (lo & statusMask) == statusMask ? OperandCodec.ILLEGAL : 0;
    }

    @Override
    public String name() {
      return "source";
    }

    // A record's own would start the JVM's method handles.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof NoEscape that && statusMask == that.statusMask;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(statusMask);
    }
  }

  /**
   * @param size what is guessed for the cell, without a literal
   * @param sources the lowest bit of each field that is guessed to take a literal
   * @param screen without one, nothing confirms the form
   */
  Candidate(
      TableForm form, int size, long sources, @Nullable Screen screen, @Nullable Candidate next) {
    this.form = form;
    this.next = next;
    extra = form.size() - size;
    yields = form.shape.yields;
    isScreened = screen != null;
    List<Check> beyond = new ArrayList<>();
    tests =
        screen == null || form.size() > Recognizer.LONGEST
            ? Screen.NEVER
            : tests(form, sources, screen, beyond);
    unscreened = form.shape.size > Long.BYTES ? beyond.toArray(new Check[0]) : null;
    isNear = unscreened == null;
    mask = form.shape.maskLo;
    match = form.matchLo;
  }

  private static long tests(TableForm form, long sources, Screen screen, List<Check> beyond) {
    long tests = 0;
    // Where a literal is always there, or would make a fourth word, no field may escape.
    long counted = form.size() == form.shape.size && form.size() < Recognizer.LONGEST ? sources : 0;
    long unseen = sources;
    for (Check check : form.shape.checks) {
      long own = 0;
      for (long left = counted; left != 0; left &= left - 1) {
        long source = Long.lowestOneBit(left);
        own |= (source * 0xff & ~check.statusMask()) == 0 ? source : 0;
      }
      unseen &= ~own;
      if (check.statusMask() == -1 && form.shape.size > Long.BYTES) {
        beyond.add(check);
      } else if (check.statusMask() != 0 || check.status(0, 0, 0) != OperandCodec.LITERAL) {
        tests |= screen.tests(check, own);
      }
    }
    for (; unseen != 0; unseen &= unseen - 1) {
      long field = Long.lowestOneBit(unseen) * 0xff;
      if ((field & form.shape.maskLo & ~form.matchLo) == 0) {
        tests |= screen.tests(new NoEscape(field), 0);
      }
    }
    return tests;
  }

  /** Whether the third word agrees, for one that is not {@linkplain #isNear near}. */
  boolean holdsBeyond(long lo, int third) {
    long hi = Integer.toUnsignedLong(third);
    for (Check check : Objects.requireNonNull(unscreened)) {
      if (check.status(lo, hi, 0) != 0) {
        return false;
      }
    }
    return form.matches(lo, hi);
  }

  /**
   * Bits that it {@link #matches}, as a value of their own. HotSpot keeps whatever outlives an
   * allocation on the stack from the start, and the original is wanted in a register.
   */
  long copyOf(long lo) {
    return lo | match;
  }

  int fixedBits() {
    return Long.bitCount(mask);
  }

  boolean passes(long passed) {
    return (tests & ~passed) == 0;
  }

  boolean matches(long lo) {
    return (lo & mask) == match;
  }
}
