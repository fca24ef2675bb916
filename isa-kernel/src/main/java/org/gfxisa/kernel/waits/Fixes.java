package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;

/**
 * Builds the instructions that the fixer adds. They are kept for all code of the target, since
 * building one takes as long as checking a short function.
 */
final class Fixes {
  private static final int MOST_KEPT = 1 << 13;

  private final Tables tables;
  private final Map<Object, List<Instruction>> built = new ConcurrentHashMap<>();

  Fixes(Tables tables) {
    this.tables = tables;
  }

  /** The fewest no-ops that make up so many wait states. */
  List<Instruction> nops(int states) {
    List<Instruction> nops = built.get(states);
    if (nops != null) {
      return nops;
    }
    nops = new ArrayList<>();
    for (int left = states; left > 0; left -= tables.longestNop) {
      nops.add(tables.nop.create(Immediate.ofInt(Math.min(left, tables.longestNop) - 1L)));
    }
    return keep(states, nops);
  }

  List<Instruction> waits(long limits) {
    // As they are, the bytes of limits cancel out in a hash code.
    Long key = limits * 0x9e3779b97f4a7c15L;
    List<Instruction> waits = built.get(key);
    return waits != null ? waits : keep(key, tables.counters.waitsFor(limits));
  }

  List<Instruction> written(String text) {
    List<Instruction> known = built.get(text);
    return known != null ? known : keep(text, List.of(tables.target.parse(text)));
  }

  private List<Instruction> keep(Object key, List<Instruction> instructions) {
    if (built.size() < MOST_KEPT) {
      built.put(key, instructions);
    }
    return instructions;
  }
}
