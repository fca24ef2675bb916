package org.gfxisa.matrix;

import static org.gfxisa.matrix.Placement.LANE_MASK;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.gfxisa.InstructionException;
import org.gfxisa.Modifier;
import org.gfxisa.matrix.Layout.Access;
import org.gfxisa.matrix.Layout.Negation;

/** The modifiers of one instruction: which values are defined, and what they do to its matrices. */
final class Settings {
  private final Definition definition;
  private final Map<String, Long> values = new TreeMap<>();

  /** A later modifier replaces an earlier one of the same name. */
  Settings(Definition definition, List<Modifier> modifiers) {
    this.definition = definition;
    for (Modifier modifier : modifiers) {
      values.put(modifier.name(), modifier.value());
    }
    for (Map.Entry<String, Long> entry : values.entrySet()) {
      int largest = largest(definition, entry.getKey());
      if (largest < 0 || entry.getValue() < 0 || entry.getValue() > largest) {
        throw refusal(entry.getKey(), entry.getValue(), largest);
      }
    }
    if (has(Control.BROADCAST) && get("abid") >> get("cbsz") != 0) {
      throw new InstructionException(
          definition.mnemonic
              + " needs abid below 2^cbsz, which is "
              + (1 << get("cbsz"))
              + ", not "
              + get("abid"));
    }
  }

  /** The largest value of a modifier that has a defined result; -1 if no instruction has it. */
  static int largest(Definition definition, String name) {
    for (Control control : definition.controls) {
      if (control.modifiers.contains(name)) {
        return largest(definition, control, name);
      }
    }
    for (Control control : Control.values()) {
      if (control.modifiers.contains(name)) {
        return 0;
      }
    }
    return -1;
  }

  private static int largest(Definition definition, Control control, String name) {
    return switch (control) {
      case BROADCAST ->
          name.equals("cbsz")
              ? Integer.numberOfTrailingZeros(definition.blocks)
              : definition.blocks - 1;
      case FORMATS -> definition.formats.size() - 1;
      case KEY -> 32 / definition.indexBits() - 1;
      case SIGN -> name.equals("clamp") ? 1 : 3;
      default -> name.equals("abid") ? 15 : 7;
    };
  }

  private InstructionException refusal(String name, long value, int largest) {
    String what = definition.mnemonic + " on " + definition.target.name();
    if (largest > 0) {
      return new InstructionException(
          what + " takes " + name + " from 0 to " + largest + ", not " + value);
    }
    List<String> names = names(definition);
    return new InstructionException(
        what
            + " has no defined result for "
            + new Modifier(name, value)
            + (names.isEmpty()
                ? "; it takes no modifier"
                : "; it takes " + String.join(", ", names)));
  }

  /** The modifiers that can change an instruction's result. */
  static List<String> names(Definition definition) {
    List<String> names = new ArrayList<>();
    for (Control control : definition.controls) {
      for (String name : control.modifiers) {
        boolean oneSet = control == Control.SELECT && definition.indexBits() == 32;
        if (control.hasEffect(name) && !oneSet && largest(definition, control, name) > 0) {
          names.add(name);
        }
      }
    }
    return List.copyOf(names);
  }

  /** Those that are not zero. */
  List<Modifier> modifiers() {
    List<Modifier> modifiers = new ArrayList<>();
    for (Map.Entry<String, Long> entry : values.entrySet()) {
      if (entry.getValue() != 0) {
        modifiers.add(new Modifier(entry.getKey(), entry.getValue()));
      }
    }
    return modifiers;
  }

  int get(String name) {
    return values.getOrDefault(name, 0L).intValue();
  }

  ElementType type(Matrix matrix) {
    if (matrix == Matrix.A || matrix == Matrix.B) {
      boolean isA = matrix == Matrix.A;
      ElementType type = isA ? definition.a : definition.b;
      if (has(Control.FORMATS)) {
        return definition.formats.get(get(isA ? "cbsz" : "blgp"));
      }
      return has(Control.SIGN) && bit("neg_lo", isA ? 0 : 1) != 0 ? signed(type) : type;
    } else if (matrix == Matrix.C || matrix == Matrix.D) {
      return definition.d;
    }
    return matrix == Matrix.K ? ElementType.U2 : ElementType.E8M0;
  }

  static ElementType signed(ElementType unsigned) {
    return unsigned == ElementType.U4 ? ElementType.I4 : ElementType.I8;
  }

  Access access(Matrix matrix) {
    int half = has(Control.HALF) ? 16 * bit("op_sel", 2) : 0;
    return switch (matrix) {
      case A -> {
        int unit = has(Control.BROADCAST) ? definition.m : 0;
        int group = ((1 << get("cbsz")) - 1) * unit;
        yield new Access(0, LANE_MASK & ~group, get("abid") * unit, 0, negation(0), false);
      }
      case B -> {
        int blgp = has(Control.SWIZZLE) ? get("blgp") : 0;
        int span = blgp >= 4 ? 16 : blgp == 1 || blgp == 2 ? 32 : 64;
        int source = blgp >= 4 ? blgp - 4 : blgp == 2 ? 1 : 0;
        yield new Access(blgp == 3 ? 16 : 0, span - 1, source * span, 0, negation(1), false);
      }
      case C -> {
        boolean honoured = has(Control.NEGATE);
        boolean negated = bit(honoured ? "neg_lo" : "neg", 2) != 0;
        boolean absolute = honoured && bit("neg_hi", 2) != 0;
        yield new Access(0, LANE_MASK, 0, half, negated ? Negation.ALL : Negation.NONE, absolute);
      }
      case D -> Access.atBit(half);
      case K -> {
        int set = has(Control.KEY) ? get("index_key") : (get("cbsz") & 3) == 0 ? get("abid") : 0;
        yield Access.atBit(set * definition.indexBits() % 32);
      }
      case SCALE_A, SCALE_B -> {
        int operand = matrix == Matrix.SCALE_A ? 0 : 1;
        yield Access.atBit(8 * bit("op_sel", operand) + 16 * bit("op_sel_hi", operand));
      }
    };
  }

  private Negation negation(int operand) {
    boolean even = bit(has(Control.NEGATE) ? "neg_lo" : "neg", operand) != 0;
    boolean odd = bit(has(Control.NEGATE) ? "neg_hi" : "neg", operand) != 0;
    return even ? (odd ? Negation.ALL : Negation.EVEN) : odd ? Negation.ODD : Negation.NONE;
  }

  private int bit(String name, int index) {
    return get(name) >> index & 1;
  }

  private boolean has(Control control) {
    return definition.has(control);
  }
}
