package org.gfxisa.core;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.core.codec.OperandCodec;

/**
 * Answers all of a table's checks at once, from seven fixed windows on the bits. Each bit of the
 * answer is a <i>test</i> of one window. A form needs some of the tests to pass: they accept only
 * legal bits, and nearly all that compilers write. The look-ups do not wait for the form to be
 * known, which is what makes them quick.
 *
 * <p>One thread at a time adds tests, while a {@link Recognizer} reads without a lock. That is safe
 * because zero, which it may see for a new test, only ever means "not confirmed".
 */
final class Screen {
  /** A test that nothing passes. */
  static final long NEVER = Long.MIN_VALUE;

  /** Where encodings keep most of their operands, in the order that a recognizer reads them. */
  private static final int[] STARTS = {0, 8, 16, 32, 40, 50, 55};

  private static final int[] SIZES = {512, 512, 512, 512, 1024, 512, 512};

  private static final int MOST_BITS = 11;

  /** For each value of each window, the tests that it does not fail. */
  final long[][] windows = new long[STARTS.length][];

  private final Map<List<Object>, Long> byCheck = new HashMap<>();

  // By the place of a test's bit: its window, and the values that pass.
  private final int[] tested = new int[Long.SIZE - 1];
  private final List<BitSet> passing = new ArrayList<>();

  Screen() {
    for (int window = 0; window < windows.length; window++) {
      windows[window] = new long[SIZES[window]];
    }
  }

  /**
   * The tests which show that a check is met, and that it takes a literal just if one of the {@code
   * sources} {@linkplain Guess#escapes escapes}.
   */
  long tests(Check check, long sources) {
    List<Object> key = List.of(check, sources);
    Long tests = byCheck.get(key);
    if (tests == null) {
      tests = derive(check, sources);
      byCheck.put(key, tests);
    }
    return tests;
  }

  private long derive(Check check, long sources) {
    long mask = check.statusMask();
    int first = widest(mask);
    int second = widest(mask & ~bits(first));
    if (Long.bitCount(mask) > MOST_BITS || (mask & ~bits(first) & ~bits(second)) != 0) {
      return NEVER;
    }
    Split split = new Split(check, sources, first, second);
    if (split.far != 0) {
      Split other = new Split(check, sources, second, first);
      split = other.share() > split.share() ? other : split;
    }
    return test(split.first, split.nearValues) | test(split.second, split.farValues);
  }

  /**
   * A check narrowed to one that judges two windows apart: the first as if the second were zero,
   * and the second by whether it goes with all that the first accepts.
   */
  private static final class Split {
    final int first;
    final int second;
    final long far;
    final BitSet nearValues;
    final BitSet farValues;

    Split(Check check, long sources, int first, int second) {
      this.first = first;
      this.second = second;
      long near = check.statusMask() & bits(first);
      far = check.statusMask() & ~near;
      boolean[] nearFails = new boolean[SIZES[first]];
      boolean[] farFails = new boolean[SIZES[second]];
      long high = 0;
      do {
        long low = 0;
        do {
          int value = (int) (low >>> STARTS[first]);
          int expected = Guess.escapes(sources, high | low) != 0 ? OperandCodec.LITERAL : 0;
          if (!nearFails[value] && check.status(high | low, 0, 0) != expected) {
            nearFails[value] = high == 0;
            farFails[(int) (high >>> STARTS[second])] = high != 0;
          }
          low = (low - near) & near;
        } while (low != 0);
        high = (high - far) & far;
      } while (high != 0);
      nearValues = spread(nearFails, near >>> STARTS[first]);
      farValues = spread(farFails, far >>> STARTS[second]);
    }

    /** The values of a window that do not fail, whatever their bits outside the mask. */
    private static BitSet spread(boolean[] fails, long mask) {
      long[] words = new long[fails.length / Long.SIZE];
      for (int value = 0; value < fails.length; value++) {
        words[value / Long.SIZE] |= fails[value & (int) mask] ? 0 : 1L << value;
      }
      return BitSet.valueOf(words);
    }

    int share() {
      return nearValues.cardinality() * farValues.cardinality();
    }
  }

  private static long bits(int window) {
    return (SIZES[window] - 1L) << STARTS[window];
  }

  /** The window that has the most of these bits. */
  private static int widest(long mask) {
    int best = 0;
    for (int window = 1; window < STARTS.length; window++) {
      best = Long.bitCount(mask & bits(window)) > Long.bitCount(mask & bits(best)) ? window : best;
    }
    return best;
  }

  /**
   * The test that a window has one of these values; zero if all are among them. Once there is no
   * bit left for it, the most lenient of the stricter tests stands in.
   */
  private long test(int window, BitSet values) {
    if (values.cardinality() == SIZES[window]) {
      return 0;
    }
    long best = NEVER;
    int most = 0;
    for (int bit = 0; bit < passing.size(); bit++) {
      BitSet others = (BitSet) passing.get(bit).clone();
      int count = others.cardinality();
      others.andNot(values);
      if (tested[bit] == window && others.isEmpty() && count > most) {
        best = 1L << bit;
        most = count;
      }
    }
    return most == values.cardinality() || passing.size() == tested.length
        ? best
        : add(window, values);
  }

  private long add(int window, BitSet values) {
    long test = 1L << passing.size();
    tested[passing.size()] = window;
    passing.add(values);
    for (int each = 0; each < windows.length; each++) {
      long[] entries = windows[each];
      for (int value = 0; value < entries.length; value++) {
        entries[value] |= each != window || values.get(value) ? test : 0;
      }
    }
    return test;
  }
}
