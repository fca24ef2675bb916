package org.gfxisa.tablegen;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Builds the two look-ups that lead from a first word to its forms, as {@code Dispatch} reads them.
 */
final class DispatchCompiler {
  private static final int TOP_SHIFT = 23;
  private static final int TOPS = 1 << (Integer.SIZE - TOP_SHIFT);
  private static final int WIDEST_FIELD = 9;

  private DispatchCompiler() {}

  /** Adds the records to the pool, and their numbers to the root. */
  static void compile(List<CompiledForm> forms, Pool pool, Map<String, String> root) {
    List<Integer> ordered =
        IntStream.range(0, forms.size())
            .boxed()
            .sorted(Comparator.comparing(index -> forms.get(index).yields()))
            .toList();
    List<Integer> tops = new ArrayList<>();
    List<Integer> cells = new ArrayList<>();
    Map<List<Object>, Integer> starts = new HashMap<>();
    for (int top = 0; top < TOPS; top++) {
      List<Integer> bucket = matching(forms, ordered, top << TOP_SHIFT, -1 << TOP_SHIFT);
      int field = opcodeField(bucket.stream().map(forms::get).toList());
      int shift = field == 0 ? 0 : Integer.numberOfTrailingZeros(field);
      List<CompiledForm> members = bucket.stream().map(forms::get).toList();
      int words =
          members.stream().mapToInt(CompiledForm::leastSize).min().orElse(Integer.BYTES)
                  > Integer.BYTES
              ? 2
              : 1;
      long sources =
          members.stream().mapToLong(CompiledForm::literalSources).reduce(0, (a, b) -> a | b);
      List<Integer> run = new ArrayList<>();
      for (int value = 0; value <= field >>> shift; value++) {
        List<Integer> cell = matching(forms, bucket, value << shift, field);
        Overlaps.check(cell.stream().map(forms::get).toList());
        run.add(pool.record(cell));
      }
      // Top bits that differ only in an operand, or that start nothing, share their cells.
      Integer start = starts.putIfAbsent(List.of(run, field, words, sources), cells.size());
      if (start == null) {
        start = cells.size();
        cells.addAll(run);
      }
      Collections.addAll(tops, start, words << 14 | field >>> shift << 5 | shift);
      for (int part = Long.SIZE - Character.SIZE; part >= 0; part -= Character.SIZE) {
        tops.add((int) (sources >>> part) & 0xffff);
      }
    }
    root.put("tops", Integer.toString(pool.record(tops)));
    root.put("cells", Integer.toString(pool.record(cells)));
  }

  private static List<Integer> matching(
      List<CompiledForm> forms, List<Integer> among, int word, int mask) {
    return among.stream()
        .filter(index ->
            ((forms.get(index).firstWord() ^ word) & forms.get(index).firstMask() & mask) == 0)
        .toList();
  }

  /** The run of bits that spans those which all the forms fix, and not all to the same value. */
  private static int opcodeField(List<CompiledForm> forms) {
    int fixed = (1 << TOP_SHIFT) - 1;
    int differing = 0;
    for (CompiledForm form : forms) {
      fixed &= form.firstMask();
      differing |= form.firstWord() ^ forms.get(0).firstWord();
    }
    int bits = fixed & differing;
    if (bits == 0) {
      return 0;
    }
    int end = Integer.SIZE - Integer.numberOfLeadingZeros(bits);
    return (1 << end) - (1 << Math.max(Integer.numberOfTrailingZeros(bits), end - WIDEST_FIELD));
  }
}
