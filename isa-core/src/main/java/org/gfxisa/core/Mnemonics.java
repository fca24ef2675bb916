package org.gfxisa.core;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Form;
import org.gfxisa.InstructionException;
import org.gfxisa.syntax.Scanner;
import org.jspecify.annotations.Nullable;

/** Finds a table's opcodes by name. */
final class Mnemonics {
  static final String JOINT = " :: ";

  private static final int BUCKET_BITS = 11;
  private static final int CHAR_BITS = 7;

  /** Setting it makes the two cases of a letter one, and no other characters of names. */
  private static final int LOWER_CASE = 'a' - 'A';

  private static final int PACKED = 2 * Long.SIZE / CHAR_BITS;
  private static final int LONGEST_NAME = 100;

  private final Table table;
  private final String[] suffixes;

  private record Entry(long low, long high, int length, Mnemonic mnemonic, @Nullable Entry next) {}

  // Both have the spellings met so far. A race may lose an entry, which is then looked up again.
  private final Map<String, Mnemonic> bySpelling = new ConcurrentHashMap<>();
  private final @Nullable Entry[] buckets = new Entry[1 << BUCKET_BITS];

  // Aliases, and the halves of dual opcodes as "x,y".
  private final Map<String, Integer> otherNames = new HashMap<>();

  Mnemonics(Table table) {
    this.table = table;
    suffixes = table.root.list("suffixes");
  }

  /**
   * Takes the name that starts right here if it is a mnemonic; otherwise gives null and stays. One
   * pass finds its end and packs it, seven bits a character, so that comparing it takes no second.
   */
  @Nullable Mnemonic accept(Scanner in) {
    int start = in.position();
    int end = start;
    long low = 0;
    long high = 0;
    for (char c = in.charAt(end); Scanner.isNamePart(c); c = in.charAt(++end)) {
      high = (high << CHAR_BITS) | (low >>> (Long.SIZE - CHAR_BITS));
      low = (low << CHAR_BITS) | c | LOWER_CASE;
    }
    int length = end - start;
    int bucket = (int) (((low + 31 * high) * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - BUCKET_BITS));
    for (Entry known = buckets[bucket]; known != null; known = known.next) {
      if (known.low == low
          && known.high == high
          && known.length == length
          && (length <= PACKED || isAt(in.text(), start, known.mnemonic.spelling))) {
        in.seek(end);
        return known.mnemonic;
      }
    }
    String name = in.text().substring(start, end);
    Mnemonic found = find(name);
    if (found != null) {
      buckets[bucket] = new Entry(low, high, length, found, buckets[bucket]);
      in.seek(end);
    }
    return found;
  }

  private static boolean isAt(String text, int start, String spelling) {
    return text.startsWith(spelling, start)
        || text.regionMatches(true, start, spelling, 0, spelling.length());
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
