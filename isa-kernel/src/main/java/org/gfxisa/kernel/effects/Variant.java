package org.gfxisa.kernel.effects;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Instruction;
import org.gfxisa.spi.FormBits;

/**
 * The instructions of one form that differ only in their registers and in bits that do not matter
 * to an analysis, which keeps what it knows of them in a subclass.
 *
 * <p>Each of their {@link Effects} is looked up in a table by a few of their bits. An entry is 0
 * until an instruction with that value has been {@linkplain #learn learnt}. Threads may race to
 * fill the tables: the values are equal.
 */
public class Variant {
  /** A table for an effect that the instructions do not have. */
  private static final int[] ABSENT = {Effects.NONE};

  private static final Map<Object, int[]> TABLES = new ConcurrentHashMap<>();

  final int form;
  final long context;
  private final long key;

  /** Whether the tables hold all effects; if not, they must be found the long way. */
  public final boolean isRegular;

  /** The table of each effect, in their order, and the shift and the operand that go with it. */
  protected final int[][] tables;

  private final int[] shifts;
  protected final int[] operands;

  /** For each table, whether its effects have {@link Effects#READS} and {@link Effects#WRITES}. */
  private final int[] uses;

  /**
   * The variant of a sample.
   *
   * @param effects the sample's; implicit ones may be left out or added
   * @param relevant the bits on which all else that the subclass knows depends
   */
  public Variant(Instruction sample, int[] effects, long relevant) {
    long bits = EffectList.bitsOf(sample);
    int count = sample.operands().size();
    int[][] found = new int[count + effects.length][];
    int[] places = new int[found.length];
    int[] numbers = new int[found.length];
    uses = new int[found.length];
    int size = 0;
    long all = relevant;
    boolean regular = true;
    for (int operand = 0; operand < count; operand++) {
      FormBits.RegisterField field = ((FormBits) sample.form()).registerField(operand, bits);
      regular &= field != null;
      all |= field == null ? 0 : field.context();
      if (field != null && (field.length() > 0 || effectOf(operand, effects) != Effects.NONE)) {
        found[size] = sharedTable(field, operand);
        places[size] = field.shift();
        uses[size] = (field.reads() ? Effects.READS : 0) | (field.writes() ? Effects.WRITES : 0);
        numbers[size++] = operand;
      }
    }
    for (int effect : effects) {
      if (Effects.operand(effect) == Effects.IMPLICIT) {
        found[size] = new int[] {effect};
        uses[size] = effect;
        numbers[size++] = Effects.IMPLICIT;
      }
    }
    form = sample.form().index();
    context = all;
    key = bits & all;
    isRegular = regular;
    tables = Arrays.copyOf(found, size);
    shifts = places;
    operands = numbers;
  }

  private static int[] sharedTable(FormBits.RegisterField field, int operand) {
    Object meaning = List.of(field.meaning(), operand);
    int[] table = TABLES.get(meaning);
    if (table == null) {
      table = new int[1 << field.length()];
      TABLES.put(meaning, table);
    }
    return table;
  }

  private static int effectOf(int operand, int[] effects) {
    for (int effect : effects) {
      if (Effects.operand(effect) == operand) {
        return effect;
      }
    }
    return Effects.NONE;
  }

  /** Whether the instruction of its form that has these bits is one of its own. */
  final boolean holds(long bits) {
    return (bits & context) == key;
  }

  /** Notes the effects of one of its instructions. */
  public final void learn(long bits, int[] effects) {
    for (int i = 0; i < tables.length && operands[i] != Effects.IMPLICIT; i++) {
      tables[i][(int) (bits >>> shifts[i]) & (tables[i].length - 1)] =
          effectOf(operands[i], effects);
    }
  }

  /**
   * Appends the effects of one of its instructions, if none was left out or added when it was made,
   * and returns the index after them. There must be room for {@link EffectList#MOST}.
   */
  public final int read(Instruction instruction, long bits, int[] out, int at) {
    int end = lookUp(bits, out, at);
    if (end >= 0) {
      return end;
    }
    int[] effects = EffectList.of(instruction);
    if (isRegular) {
      learn(bits, effects);
    }
    System.arraycopy(effects, 0, out, at, effects.length);
    return at + effects.length;
  }

  /** Likewise, but only from the tables; -1 if they do not hold all. */
  public final int lookUp(long bits, int[] out, int at) {
    return isRegular ? read(bits, 0, out, at) : -1;
  }

  /**
   * Appends effects from one of the tables on, and returns the index after them; -1 if one is not
   * known.
   */
  protected final int read(long bits, int first, int[] out, int at) {
    int end = at;
    for (int i = first; i < tables.length; i++) {
      int effect = entry(tables[i], bits >>> shifts[i]);
      if (effect == 0) {
        return -1;
      }
      out[end] = effect;
      end += Effects.count(effect);
    }
    return end;
  }

  /**
   * The indices of the tables whose effects have {@link Effects#READS} or {@link Effects#WRITES}.
   */
  protected final int[] having(int use) {
    int[] indices = new int[tables.length];
    int count = 0;
    for (int i = 0; i < tables.length; i++) {
      if ((uses[i] & use) != 0) {
        indices[count++] = i;
      }
    }
    return Arrays.copyOf(indices, count);
  }

  /** One of the {@link #tables}; for any other index, one that holds only {@link Effects#NONE}. */
  protected final int[] table(int index) {
    return index >= 0 && index < tables.length ? tables[index] : ABSENT;
  }

  protected final int shift(int index) {
    return index >= 0 && index < tables.length ? shifts[index] : 0;
  }

  protected static int entry(int[] table, long shifted) {
    return table[(int) shifted & (table.length - 1)];
  }
}
