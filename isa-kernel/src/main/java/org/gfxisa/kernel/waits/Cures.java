package org.gfxisa.kernel.waits;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.Instruction;
import org.gfxisa.Operand;
import org.jspecify.annotations.Nullable;

/** Makes steps of the instructions that cure a cause, once for each that differs. */
final class Cures {
  /** In a fix, the first source of the instruction that needs it. */
  private static final String SOURCE = "$source";

  private final Tables tables;
  private final Steps steps;
  private final Map<String, int[]> written = new HashMap<>();

  /**
   * An open hash table, at most half full. A key is a wait's limits or a count of wait states;
   * limits are negative.
   */
  private long[] keys = new long[16];

  private int[] @Nullable [] known = new int[keys.length][];
  private int size;

  Cures(Tables tables, Steps steps) {
    this.tables = tables;
    this.steps = steps;
  }

  int[] of(Cause.Distance distance, int step) {
    Rule rule = distance.rule();
    return rule.fix.isEmpty()
        ? of(rule.needsSeparator ? 1 : distance.needed() - distance.present())
        : written(rule.fix, step);
  }

  int[] of(Cause.Count count) {
    return of(count.limits());
  }

  private int[] of(long key) {
    int[] numbers = known[slot(key)];
    return numbers != null ? numbers : learn(key);
  }

  private int slot(long key) {
    int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> Long.numberOfLeadingZeros(keys.length - 1L));
    while (known[slot] != null && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }

  private int[] learn(long key) {
    if (2 * ++size > keys.length) {
      long[] oldKeys = keys;
      int[] @Nullable [] old = known;
      keys = new long[4 * old.length];
      known = new int[keys.length][];
      for (int i = 0; i < old.length; i++) {
        if (old[i] != null) {
          put(oldKeys[i], old[i]);
        }
      }
    }
    int[] numbers = add(key > 0 ? tables.fixes.nops((int) key) : tables.fixes.waits(key));
    put(key, numbers);
    return numbers;
  }

  private void put(long key, int @Nullable [] numbers) {
    int slot = slot(key);
    keys[slot] = key;
    known[slot] = numbers;
  }

  private int[] written(String fix, int step) {
    String text = fix;
    if (fix.contains(SOURCE)) {
      Operand source = steps.instruction(step).operands().get(1);
      text = fix.replace(SOURCE, source.toString());
    }
    int[] numbers = written.get(text);
    if (numbers == null) {
      numbers = add(tables.fixes.written(text));
      written.put(text, numbers);
    }
    return numbers;
  }

  private int[] add(List<Instruction> instructions) {
    int[] numbers = new int[instructions.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = steps.add(instructions.get(i));
    }
    return numbers;
  }
}
