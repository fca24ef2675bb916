package org.gfxisa.kernel.source;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import org.gfxisa.kernel.elf.Section;

/** The instructions of a listing, each of which is made when it is asked for. */
final class Stretches extends AbstractList<SourceInstruction> implements RandomAccess {
  private static final int PAGE_BITS = 4;

  /** No target decodes a word of all ones. */
  private static final byte DATA = -1;

  /** The stretches of one section, by their numbers. */
  private record Span(int first, int end) {}

  private final Stretch[] stretches;
  private final Map<Section, Span> spans = new HashMap<>();

  /** For each stretch the index of its first instruction, and at the end the count of all. */
  private final int[] firsts;

  /** For each page of indices, the stretch that has the first of them. */
  private final int[] pages;

  Stretches(Map<Section, List<Stretch>> sections) {
    List<Stretch> all = new ArrayList<>();
    for (Map.Entry<Section, List<Stretch>> each : sections.entrySet()) {
      spans.put(each.getKey(), new Span(all.size(), all.size() + each.getValue().size()));
      all.addAll(each.getValue());
    }
    stretches = all.toArray(new Stretch[0]);
    firsts = new int[stretches.length + 1];
    for (int i = 0; i < stretches.length; i++) {
      firsts[i + 1] = firsts[i] + stretches[i].count();
    }
    pages = new int[(firsts[stretches.length] >> PAGE_BITS) + 1];
    for (int page = 0, i = 0; i < stretches.length; i++) {
      for (; page << PAGE_BITS < firsts[i + 1]; page++) {
        pages[page] = i;
      }
    }
  }

  @Override
  public int size() {
    return firsts[stretches.length];
  }

  @Override
  public SourceInstruction get(int index) {
    int number = numberOf(index);
    return new SourceInstruction(this, stretches[number], index - firsts[number]);
  }

  /** The stretch that has the instruction at an index. */
  Stretch stretchOf(int index) {
    return stretches[numberOf(index)];
  }

  /** How many instructions of its stretch come before the one at an index. */
  int positionOf(int index) {
    return index - firsts[numberOf(index)];
  }

  private int numberOf(int index) {
    int number = pages[Objects.checkIndex(index, size()) >> PAGE_BITS];
    while (firsts[number + 1] <= index) {
      number++;
    }
    return number;
  }

  /** The index after the last instruction of a section; 0 if it is not listed. */
  int end(Section section) {
    Span span = spans.get(section);
    return span == null ? 0 : firsts[span.end()];
  }

  /** The first instruction of a section at or after an offset, or else its {@link #end}. */
  int indexAt(Section section, long offset) {
    Span span = spans.get(section);
    if (span == null) {
      return 0;
    }
    int low = span.first();
    for (int high = span.end(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (stretches[middle].end <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return firsts[low] + (low == span.end() ? 0 : stretches[low].countBefore(offset));
  }

  /** See {@link Listing#references}. */
  List<SourceInstruction> references(int from, int to) {
    Objects.checkFromToIndex(from, to, size());
    List<SourceInstruction> found = new ArrayList<>();
    for (int i = from < to ? numberOf(from) : stretches.length;
        i < stretches.length && firsts[i + 1] <= to;
        i++) {
      if (stretches[i].link != null) {
        found.add(get(firsts[i + 1] - 1));
      }
    }
    return found;
  }

  /** See {@link Listing#code}. */
  byte[] code(int from, int to) {
    Objects.checkFromToIndex(from, to, size());
    if (from == to) {
      return new byte[0];
    }
    Section section = stretches[numberOf(from)].origin.section();
    int last = numberOf(to - 1);
    if (to > end(section)) {
      throw new IllegalArgumentException("the instructions are in more than one section");
    }
    int start = get(from).offset();
    int end = to < end(section) ? get(to).offset() : stretches[last].end;
    byte[] code = Arrays.copyOfRange(section.bytes(), start, end);
    for (int i = numberOf(from); i <= last; i++) {
      int next = i < last ? stretches[i + 1].start : end;
      Arrays.fill(code, Math.min(stretches[i].end, next) - start, next - start, DATA);
    }
    return code;
  }
}
