package org.gfxisa.core;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.jspecify.annotations.Nullable;

/** Finds a table's opcodes by name. */
final class Mnemonics {
  static final String JOINT = " :: ";

  private static final int LONGEST_NAME = 100;

  private final Table table;
  private final String[] suffixes;

  // The lower-case spellings met so far.
  private final Map<String, Mnemonic> bySpelling = new ConcurrentHashMap<>();

  /** The mnemonics that text has had, as it spelled them. */
  final Lexicon<Mnemonic> spelled = new Lexicon<>(11);

  /** Whole statements whose only operand has a notation: waits and delays, mostly. */
  final Lexicon<Instruction> waits = new Lexicon<>(10);

  // Aliases, and the halves of dual opcodes as "x,y".
  private final Map<String, Integer> otherNames = new HashMap<>();

  // Fewer would not repay the short way's tables. Threads may race on the count.
  private int coldStatements = 20_000;

  Mnemonics(Table table) {
    this.table = table;
    suffixes = table.root.list("suffixes");
  }

  /** Counts a statement, and says whether it is one of the first, which take the long way. */
  boolean countCold() {
    boolean isCold = coldStatements > 0;
    if (isCold) {
      coldStatements--;
    }
    return isCold;
  }

  @Nullable Mnemonic find(String spelling) {
    String lower = spelling.toLowerCase(Locale.ROOT);
    Mnemonic known = bySpelling.get(lower);
    return known != null ? known : learn(lower);
  }

  private @Nullable Mnemonic learn(String spelling) {
    String suffix = suffix(spelling);
    TableOpcode opcode = findOpcode(spelling.substring(0, spelling.length() - suffix.length()));
    List<TableForm> forms = new ArrayList<>();
    for (TableForm form : opcode == null ? new TableForm[0] : opcode.formArray()) {
      if (suffix.isEmpty() || form.shape.spellings.contains(suffix)) {
        forms.add(form);
      }
    }
    if (forms.isEmpty() && !isFirstHalf(spelling)) {
      return null;
    }
    Mnemonic mnemonic = new Mnemonic(spelling, forms.toArray(new TableForm[0]));
    bySpelling.put(spelling, mnemonic);
    return mnemonic;
  }

  private String suffix(String spelling) {
    for (String suffix : suffixes) {
      if (spelling.endsWith(suffix)) {
        return suffix;
      }
    }
    return "";
  }

  private boolean isFirstHalf(String spelling) {
    int at = lowerBound(spelling + JOINT);
    return at < table.opcodeCount() && table.mnemonic(at).startsWith(spelling + JOINT);
  }

  /** The index of the first opcode whose mnemonic is not before this one. */
  private int lowerBound(String mnemonic) {
    int low = 0;
    int high = table.opcodeCount();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (table.mnemonic(middle).compareTo(mnemonic) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The opcode with this lower-case mnemonic or alias; null if there is none. */
  @Nullable TableOpcode findOpcode(String name) {
    int at = lowerBound(name);
    if (at < table.opcodeCount() && table.mnemonic(at).equals(name)) {
      return table.opcode(at);
    }
    return name.contains(",") ? null : dual(name);
  }

  TableOpcode opcode(String name) {
    TableOpcode opcode = findOpcode(name);
    if (opcode == null) {
      throw new InstructionException(unknown(name));
    }
    return opcode;
  }

  /** The dual opcode whose halves are {@code x,y}; null if there is none. */
  synchronized @Nullable TableOpcode dual(String halves) {
    if (otherNames.isEmpty()) {
      for (int i = 0; i < table.opcodeCount(); i++) {
        for (String alias : table.aliases(i)) {
          otherNames.put(alias, i);
        }
        otherNames.put(table.halves(i), i);
      }
    }
    Integer index = halves.isEmpty() ? null : otherNames.get(halves);
    return index == null ? null : table.opcode(index);
  }

  /** Says that there is no such mnemonic, and what may have been meant. */
  String unknown(String name) {
    if (name.length() > LONGEST_NAME) {
      return table.name()
          + " has no instruction that starts '"
          + name.substring(0, LONGEST_NAME)
          + "'";
    }
    String lower = name.toLowerCase(Locale.ROOT);
    String base = lower.substring(0, lower.length() - suffix(lower).length());
    TableOpcode opcode = findOpcode(base);
    if (opcode != null) {
      List<String> printed = opcode.forms().stream().map(Form::mnemonic).distinct().toList();
      return table.name() + " has no '" + name + "'; it has " + String.join(", ", printed);
    }
    String nearest = Misspellings.nearest(table, base);
    return table.name()
        + " has no instruction '"
        + name
        + "'"
        + (nearest.isEmpty() ? "" : "; did you mean " + nearest + "?");
  }
}
