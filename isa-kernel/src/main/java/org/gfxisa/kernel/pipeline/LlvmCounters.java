package org.gfxisa.kernel.pipeline;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Operand;
import org.gfxisa.Symbolic;
import org.gfxisa.kernel.facts.Counters;

/** The counters as llvm-mca sees them, from a form's rows of {@code timing.facts}. */
final class LlvmCounters {
  private LlvmCounters() {}

  /** A bit for each counter that the form adds to. */
  static int counted(List<List<String>> rows, Counters counters) {
    int counted = 0;
    for (String name : words("counts", rows)) {
      counted |= 1 << counters.require(name);
    }
    return counted;
  }

  /** What an instruction waits for, as {@link Counters} packs it. */
  static long limits(Instruction instruction, List<List<String>> rows, Counters counters) {
    long limits = Counters.NO_LIMITS;
    for (String term : words("waits", rows)) {
      int equals = term.indexOf('=');
      String name = equals < 0 ? term : term.substring(0, equals);
      int limit =
          equals < 0
              ? limit(instruction.operands(), name)
              : Integer.parseInt(term.substring(equals + 1));
      limits = Counters.tighten(limits, counters.require(name), limit);
    }
    return limits;
  }

  private static int limit(List<Operand> operands, String counter) {
    Operand last = operands.getLast();
    return last instanceof Symbolic fields
        ? fields.field(counter).orElse(Counters.NO_LIMIT)
        : (char) ((Immediate) last).longValue();
  }

  private static List<String> words(String kind, List<List<String>> rows) {
    List<String> words = new ArrayList<>();
    for (List<String> row : rows) {
      if (row.get(0).equals(kind)) {
        words.addAll(row.subList(1, row.size()));
      }
    }
    return words;
  }
}
