package org.gfxisa.kernel.facts;

import java.util.List;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Operand;
import org.gfxisa.RegisterFile;
import org.gfxisa.Slot;
import org.gfxisa.Symbolic;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.spi.FormBits;
import org.jspecify.annotations.Nullable;

/**
 * A question that two instructions of one form may answer differently, such as {@code dst_sel=6},
 * bound to the place where that form keeps the answer.
 */
public final class Probe {
  private static final String OPERATORS = "=<>@";
  private static final String WIDTH = "width.";

  private enum Place {
    MODIFIER,
    FIELD,
    WIDTH,
    HARDWARE_BIT,
    BYTES,
    RESULTS,
    OVERWRITTEN_SOURCES
  }

  private final Place place;
  private final String name;
  private final int operand;
  private final char operator;
  private final int value;

  private Probe(String text, Place place, int operand) {
    this.place = place;
    this.operand = operand;
    int at = operatorAt(text);
    name = text.substring(0, at);
    operator = text.charAt(at);
    value = Integer.parseInt(text.substring(at + 1));
  }

  /** Where the operator of a question is; -1 if the text is not one. */
  static int operatorAt(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (OPERATORS.indexOf(text.charAt(i)) >= 0) {
        return i;
      }
    }
    return -1;
  }

  /** The probe for the form of a sample; null if the answer is no for all its instructions. */
  static @Nullable Probe bind(String text, Instruction sample, List<Slot> slots) {
    String name = text.substring(0, operatorAt(text));
    if (name.equals("results") || name.equals("overwritten-sources")) {
      return new Probe(text, name.equals("results") ? Place.RESULTS : Place.OVERWRITTEN_SOURCES, 0);
    }
    if (name.equals("bytes")) {
      return new Probe(text, Place.BYTES, 0);
    }
    if (((FormBits) sample.form()).modifierBits(name) != 0 || sample.modifier(name).isPresent()) {
      return new Probe(text, Place.MODIFIER, 0);
    }
    boolean isBit = name.equals("hwreg-bit");
    for (int i = 0; i < slots.size(); i++) {
      if (name.startsWith(WIDTH)) {
        if (slots.get(i).name().equals(name.substring(WIDTH.length()))) {
          return new Probe(text, Place.WIDTH, i);
        }
      } else if (slots.get(i).name().equals(name)) {
        return new Probe(text, Place.FIELD, i);
      } else if (slots.get(i).width() == 0
          && sample.operands().get(i) instanceof Symbolic symbolic
          && symbolic.fields().containsKey(isBit ? "size" : name)) {
        return new Probe(text, isBit ? Place.HARDWARE_BIT : Place.FIELD, i);
      }
    }
    return null;
  }

  /** Answers a question whose subject has a known value. */
  static boolean compare(String text, long actual) {
    return new Probe(text, Place.FIELD, 0).compare(actual);
  }

  boolean comparesRegisters() {
    return place == Place.OVERWRITTEN_SOURCES;
  }

  /**
   * The bits that decide the answer, for the instructions that are like a sample in them; or {@link
   * FormBits#BEYOND}. None does if it {@link #comparesRegisters}.
   */
  long bits(Instruction sample) {
    FormBits form = (FormBits) sample.form();
    return switch (place) {
      case MODIFIER -> form.modifierBits(name);
      case FIELD, HARDWARE_BIT -> form.operandBits(operand);
      case WIDTH -> shapeBits(sample, operand);
      case RESULTS -> resultBits(sample);
      case BYTES -> FormBits.BEYOND;
      case OVERWRITTEN_SOURCES -> 0;
    };
  }

  /** The bits that say how many registers an operand has. A scalar one may be a constant. */
  private static long shapeBits(Instruction sample, int operand) {
    FormBits form = (FormBits) sample.form();
    FormBits.RegisterField field = form.registerField(operand, EffectList.bitsOf(sample));
    return field == null || form.possibleFiles(operand).contains(RegisterFile.SGPR)
        ? form.operandBits(operand)
        : field.context();
  }

  /** Results come first, and the modifiers that give an instruction one choose that slot. */
  private static long resultBits(Instruction sample) {
    List<Slot> slots = sample.form().slots();
    long bits = 0;
    for (int i = 0; i < slots.size() && (i == 0 || slots.get(i).usage().writes()); i++) {
      bits |= shapeBits(sample, i);
    }
    return bits;
  }

  boolean holds(Instruction instruction, int[] effects) {
    return switch (place) {
      case MODIFIER -> compare(instruction.modifier(name).orElse(0));
      case BYTES -> compare(instruction.size());
      case FIELD -> compare(field(instruction, name));
      case HARDWARE_BIT -> {
        int offset = field(instruction, "offset");
        yield offset <= value && value < offset + field(instruction, "size");
      }
      case WIDTH, RESULTS -> compare(count(effects));
      case OVERWRITTEN_SOURCES -> compare(overwrittenSources(effects, 0, effects.length));
    };
  }

  private int field(Instruction instruction, String field) {
    Operand holder = instruction.operands().get(operand);
    return holder instanceof Symbolic symbolic
        ? symbolic.field(field).orElse(0)
        : holder instanceof Immediate number ? (int) number.longValue() : -1;
  }

  private int count(int[] effects) {
    int count = 0;
    for (int effect : effects) {
      if (place == Place.WIDTH) {
        count += Effects.operand(effect) == operand ? Effects.width(effect) : 0;
      } else if ((effect & Effects.WRITES) != 0) {
        count++;
      }
    }
    return count;
  }

  /** How many of an instruction's results are in registers that it reads. */
  public static int overwrittenSources(int[] effects, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += (effects[i] & Effects.WRITES) != 0 && isRead(effects[i], effects, from, to) ? 1 : 0;
    }
    return count;
  }

  private static boolean isRead(int range, int[] effects, int from, int to) {
    for (int i = from; i < to; i++) {
      if ((effects[i] & (Effects.READS | Effects.PARTIAL)) != 0
          && Effects.overlap(range, effects[i])) {
        return true;
      }
    }
    return false;
  }

  private boolean compare(long actual) {
    return switch (operator) {
      case '=' -> actual == value;
      case '<' -> actual < value;
      case '>' -> actual > value;
      default -> (actual >>> value & 1) != 0;
    };
  }
}
