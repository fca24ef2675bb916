package org.gfxisa.kernel.waits;

import java.util.List;
import org.gfxisa.kernel.effects.Effects;

/**
 * Finds, for each step, the rules that it is worth beginning there. Nearly every instruction could
 * begin some, but few have a rule's last instruction within reach, and on the same registers.
 */
final class Lookahead {
  /** How many of the next steps are looked at one by one. */
  private static final int WINDOW = 5;

  /** Sets of rules: those whose last instruction can come after more than so many steps. */
  private final long[] beyond = new long[WINDOW + 1];

  /** The rules whose last instruction need not touch a register of their first. */
  private final long unlinked;

  /** By register file, the rules that an instruction with a register in it may finish. */
  private final long[] byFile = new long[Integer.SIZE];

  /** The rules whose last instruction needs no register. */
  private final long fileless;

  Lookahead(List<Rule> rules) {
    long any = 0;
    long loose = 0;
    for (Rule rule : rules) {
      for (int steps = 0; steps <= WINDOW && steps < rule.reach(); steps++) {
        beyond[steps] |= rule.bit;
      }
      loose |= rule.isLinked() ? 0 : rule.bit;
      Pattern last = rule.patterns[rule.patterns.length - 1];
      any |= last.access == 0 ? rule.bit : 0;
      for (int file = 0; file < byFile.length; file++) {
        byFile[file] |= rule.bit * (last.files >>> file & 1);
      }
    }
    unlinked = loose;
    fileless = any;
  }

  /** For each step, the {@link Rule#bit}s to begin. The added steps' value is last. */
  long[] of(Steps steps) {
    int size = steps.code.size();
    long anywhere = steps.finishes & possible(steps);
    long[] worthwhile = new long[size + 1];
    worthwhile[size] = anywhere;
    // What any later step may finish before one ends the rule.
    long open = 0;
    for (int i = size - 1; i >= 0; i--) {
      Role role = steps.roles[i];
      open |= role.leadsAnywhere & anywhere;
      worthwhile[i] = role.begins & open & anywhere;
      open = (open & ~role.forgets) | role.finishes;
    }
    for (int i = 0; i < size; i++) {
      if ((worthwhile[i] & ~beyond[WINDOW]) != 0) {
        worthwhile[i] &= reached(steps, i, size);
      }
    }
    return worthwhile;
  }

  /**
   * The rules for which the code has the kind of register. Most instructions could read one such as
   * {@code src_vccz}, and little code does.
   */
  private long possible(Steps steps) {
    int files = 0;
    int[] effects = steps.effects;
    for (int i = 0, end = steps.firstEffect[steps.code.size()]; i < end; i++) {
      files |= 1 << Effects.file(effects[i]);
    }
    long rules = fileless;
    for (; files != 0; files &= files - 1) {
      rules |= byFile[Integer.numberOfTrailingZeros(files)];
    }
    return rules;
  }

  private long reached(Steps steps, int first, int size) {
    long own = steps.touched[first];
    long reached = beyond[WINDOW];
    for (int between = 0; between < WINDOW; between++) {
      int next = Math.min(first + between + 1, size - 1);
      long common = own & steps.touched[next];
      long linked = (common | -common) >> (Long.SIZE - 1);
      long finished = steps.roles[next].finishes & (linked | unlinked);
      reached |=
          (finished | steps.roles[Math.min(first + between, size - 1)].leadsAnywhere)
              & beyond[between];
    }
    return reached;
  }
}
