package org.gfxisa.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.InstructionException;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.core.bits.Spec;
import org.jspecify.annotations.Nullable;

/**
 * What the numbers that one generated emitter gives its mnemonics mean on each of its targets. For
 * generated code only.
 */
public final class EmitIndex {
  private final List<String> processors;
  private final String[] mnemonics;
  private final Map<Table, Forms> byTable = new HashMap<>();

  /** Takes two lists with spaces between their names. A mnemonic's number is its place. */
  public EmitIndex(String processors, String mnemonics) {
    this.processors = List.of(Spec.split(processors, " "));
    this.mnemonics = Spec.split(mnemonics, " ");
  }

  /**
   * An empty buffer for a target.
   *
   * @throws TargetException if it is of another generation
   */
  public synchronized TableBuffer buffer(Target target) {
    if (!(target instanceof TableTarget own && processors.contains(target.name()))) {
      throw new TargetException("this emitter is for " + processors + ", not " + target.name());
    }
    Forms forms = byTable.get(own.table);
    if (forms == null) {
      forms = new Forms(own.table, mnemonics);
      byTable.put(own.table, forms);
    }
    return new TableBuffer(forms);
  }

  /** One table's mnemonics, each looked up on first use. Threads may race: the values are equal. */
  static final class Forms {
    final Table table;
    final String[] mnemonics;
    final List<String> suffixes;
    final @Nullable Recipe[] recipes;

    /** For a first half of a dual instruction, by the second; for any other mnemonic, by suffix. */
    private final @Nullable Mnemonic[] @Nullable [] joined;

    private Forms(Table table, String[] mnemonics) {
      this.table = table;
      this.mnemonics = mnemonics;
      suffixes = List.of(table.root.list("suffixes"));
      recipes = new Recipe[mnemonics.length];
      joined = new Mnemonic[mnemonics.length][];
    }

    TableForm[] of(int id) {
      Recipe known = recipes[id];
      if (known == null) {
        known = find(mnemonics[id]).recipe();
        recipes[id] = known;
      }
      return known.forms();
    }

    /** The forms that a mnemonic allows with one of the {@link #suffixes}. */
    TableForm[] suffixed(int id, int suffix) {
      return joined(id, suffix, suffixes.size(), "", suffixes.get(suffix));
    }

    /** The forms of a dual instruction. */
    TableForm[] dual(int first, int second) {
      return joined(first, second, mnemonics.length, Mnemonics.JOINT, mnemonics[second]);
    }

    private TableForm[] joined(int id, int column, int columns, String joint, String end) {
      @Nullable Mnemonic[] row = joined[id];
      if (row == null) {
        row = new Mnemonic[columns];
        joined[id] = row;
      }
      Mnemonic known = row[column];
      if (known == null) {
        known = find(mnemonics[id] + joint + end);
        row[column] = known;
      }
      return known.forms;
    }

    private Mnemonic find(String spelling) {
      Mnemonic mnemonic = table.mnemonics().find(spelling);
      if (mnemonic == null) {
        throw new InstructionException(table.mnemonics().unknown(spelling));
      }
      return mnemonic;
    }
  }
}
