package org.gfxisa.core;

import static org.gfxisa.core.Recipe.FLAGS;
import static org.gfxisa.core.Recipe.IN_AGPRS;
import static org.gfxisa.core.Recipe.IN_VGPRS;
import static org.gfxisa.core.Recipe.KNOWN;
import static org.gfxisa.core.Recipe.LITERAL;
import static org.gfxisa.core.Recipe.ON_BUS;
import static org.gfxisa.core.Recipe.ON_BUS_BIT;
import static org.gfxisa.core.Recipe.REFUSED;
import static org.gfxisa.core.Recipe.UNSURE;

import java.util.Arrays;
import java.util.Objects;
import org.gfxisa.Modified;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.RegisterFile;
import org.gfxisa.ScalarRegister;
import org.gfxisa.VectorRegister;
import org.gfxisa.core.codec.OperandCodec;
import org.jspecify.annotations.Nullable;

/**
 * The short way from arguments to bits, for an emitter or a parser.
 *
 * <p>It gives what a {@link Draft} would, from the slots' remembered answers. It takes an
 * instruction only if no rule can be in question, and refuses none: all else is left to a draft. It
 * stores no operand, since the collector's barrier would cost more than the rest of its way.
 */
abstract class Placer {
  static final int MOST_OPERANDS = 5;

  // The outcomes of placing modifiers.
  private static final int PLACED = 0;
  private static final int NEXT_FORM = 1;
  private static final int IN_DOUBT = 2;

  private @Nullable Modifier[] modifiers = new Modifier[4];
  private int added;

  /** How many modifiers the instruction at hand has. */
  int modifierCount;

  // What the helpers of place() hand back.
  private long modifiedLo;
  private long modifiedHi;
  private int literal;

  /** Receives the bits of an instruction, and says false if it needs a draft after all. */
  abstract boolean take(Recipe form, long lo, long hi, int size);

  /** Gives the next instruction a modifier. */
  final void add(Modifier modifier) {
    int index = added++;
    (index < modifiers.length ? modifiers : grow())[index] = modifier;
  }

  /** Ends the modifiers of one instruction, so that no failure can leave them to the next. */
  final void closeModifiers() {
    modifierCount = added;
    added = 0;
  }

  private @Nullable Modifier[] grow() {
    modifiers = Arrays.copyOf(modifiers, 2 * modifiers.length);
    return modifiers;
  }

  final Modifier modifier(int index) {
    return Objects.requireNonNull(modifiers[index]);
  }

  /**
   * Finds the first form that takes the modifiers and operands, and has their bits {@linkplain
   * #take taken}. The operands past the count are null. It calls itself for the next form, since
   * with a loop HotSpot takes ten times as long to compile it.
   *
   * @return null if the instruction is left to a draft
   */
  final @Nullable Recipe place(
      @Nullable Recipe form,
      int count,
      @Nullable Operand a,
      @Nullable Operand b,
      @Nullable Operand c,
      @Nullable Operand d,
      @Nullable Operand e) {
    if (form == null) {
      return null;
    }
    if (form.operandCount != count) {
      return form.mayTake(count) ? null : place(form.next(), count, a, b, c, d, e);
    }
    int given = modifierCount;
    // Operands come first where they can, since they are what rules most forms out.
    int outcome = form.varies ? placeModifiers(form, given) : PLACED;
    long first = count > 0 ? placement(form, form.first, 0, a) : KNOWN;
    long second = count > 1 ? placement(form, form.second, 1, b) : KNOWN;
    long third = count > 2 ? placement(form, form.third, 2, c) : KNOWN;
    long all = first | second | third;
    long scalars = (first & ON_BUS) + (second & ON_BUS) + (third & ON_BUS);
    long fourth = KNOWN;
    long fifth = KNOWN;
    if (count > 3) {
      fourth = placement(form, form.fourth, 3, d);
      fifth = count > 4 ? placement(form, form.fifth, 4, e) : KNOWN;
      all |= fourth | fifth;
      scalars += (fourth & ON_BUS) + (fifth & ON_BUS);
    }
    if (outcome == PLACED && (all & REFUSED) != 0) {
      return place(form.next(), count, a, b, c, d, e);
    }
    long lo = form.lo;
    long hi = form.hi;
    if ((given | form.requiredSettings) != 0) {
      outcome = form.varies ? outcome : placeModifiers(form, given);
      lo = modifiedLo;
      hi = modifiedHi;
    }
    if (outcome == NEXT_FORM) {
      return place(form.next(), count, a, b, c, d, e);
    }
    if (outcome == IN_DOUBT || scalars >> ON_BUS_BIT > form.busRoom || (all & UNSURE) == UNSURE) {
      return null;
    }
    int size = form.size;
    if ((all & LITERAL) != 0) {
      long literals =
          (first & LITERAL)
              + (second & LITERAL)
              + (third & LITERAL)
              + (fourth & LITERAL)
              + (fifth & LITERAL);
      if (literals != LITERAL || size > Long.BYTES) {
        return null;
      }
      lo |= size == Integer.BYTES ? (long) literal << Integer.SIZE : 0;
      hi |= size == Integer.BYTES ? 0 : Integer.toUnsignedLong(literal);
      size += Integer.BYTES;
    }
    int high = form.highOperands;
    if (high != 0) {
      all = only(~high, first, second, third, fourth, fifth);
      hi |= only(high, first, second, third, fourth, fifth) >>> Integer.SIZE;
    }
    lo |= all & ~FLAGS;
    if (form.hasRules && !obeysRules(form, lo, hi, a, b, c, d, e)) {
      return null;
    }
    return take(form, lo, hi, size) ? form : null;
  }

  /** Joins the placements whose bits are set in {@code which}. */
  private static long only(int which, long a, long b, long c, long d, long e) {
    return (a & -(which & 1))
        | (b & -(which >> 1 & 1))
        | (c & -(which >> 2 & 1))
        | (d & -(which >> 3 & 1))
        | (e & -(which >> 4 & 1));
  }

  private static boolean obeysRules(
      Recipe form,
      long lo,
      long hi,
      @Nullable Operand a,
      @Nullable Operand b,
      @Nullable Operand c,
      @Nullable Operand d,
      @Nullable Operand e) {
    for (Rule rule : form.shape.rules) {
      if (!rule.holds(lo, hi, pick(rule.first, a, b, c, d, e), pick(rule.second, a, b, c, d, e))) {
        return false;
      }
    }
    return true;
  }

  static @Nullable Operand pick(
      int index,
      @Nullable Operand a,
      @Nullable Operand b,
      @Nullable Operand c,
      @Nullable Operand d,
      @Nullable Operand e) {
    return index == 0 ? a : index == 1 ? b : index == 2 ? c : index == 3 ? d : e;
  }

  private int placeModifiers(Recipe form, int count) {
    long lo = form.lo;
    long hi = form.hi;
    int set = 0;
    for (int i = 0; i < count; i++) {
      Modifier modifier = modifier(i);
      Recipe.Knob knob = form.knob(modifier.name());
      if (knob == null) {
        return form.mayKnow(modifier.name()) ? IN_DOUBT : NEXT_FORM;
      }
      long number = modifier.value();
      long bits =
          number >= knob.min && number <= knob.max ? number << knob.shift : knob.encode(number);
      if ((set & knob.bit) != 0
          || (bits == Recipe.Knob.NO_BITS && (number < knob.min || number > knob.max))) {
        return IN_DOUBT;
      }
      set |= knob.bit;
      lo ^= (lo ^ bits) & knob.maskLo;
      hi ^= (hi ^ bits) & knob.maskHi;
    }
    modifiedLo = lo;
    modifiedHi = hi;
    return (form.requiredSettings & ~set) == 0 ? PLACED : NEXT_FORM;
  }

  private long placement(Recipe form, long[] known, int index, @Nullable Operand operand) {
    int key = OperandKeys.of(operand);
    long placement = key < known.length ? known[key] : 0;
    return placement != 0 ? placement : ask(form, index, Objects.requireNonNull(operand), key);
  }

  /**
   * A placement from the slot itself. In one piece it is too long for HotSpot to inline, which
   * would slow {@link #place} by a tenth.
   */
  private long ask(Recipe form, int index, Operand operand, int key) {
    OperandSlot slot = form.slots[index].pick(modifiedLo, modifiedHi);
    if (slot == null) {
      return REFUSED;
    }
    boolean isHigh = (form.highOperands >> index & 1) != 0;
    if (!slot.isPlain || (slot.field.maskLo & (isHigh ? -1 : FLAGS)) != 0) {
      return UNSURE;
    }
    long[] known = slot.placements();
    boolean keeps = key != OperandKeys.NONE && key < known.length;
    if (keeps && known[key] != 0) {
      return known[key];
    }
    long encoded = slot.encode(operand);
    if (encoded == OperandCodec.REFUSED) {
      if (keeps) {
        known[key] = REFUSED;
      }
      return REFUSED;
    }
    long flags = KNOWN;
    int bits = ((int) encoded & Integer.MAX_VALUE) ^ slot.field.flip;
    Operand base = operand instanceof Modified modified ? modified.base() : operand;
    if ((encoded & OperandCodec.HAS_LITERAL) != 0) {
      literal = (int) (encoded >>> Integer.SIZE);
      flags |= LITERAL;
    }
    if (slot.usesBus && (flags != KNOWN || base instanceof ScalarRegister)) {
      flags |= ON_BUS;
    }
    if (slot.isShared) {
      bits &= slot.codec.significantBits(operand);
      if (base instanceof VectorRegister register) {
        flags |= register.file() == RegisterFile.AGPR ? IN_AGPRS : IN_VGPRS;
      }
    }
    long placement = flags | slot.field.lo(bits) | slot.field.hi(bits) << Integer.SIZE;
    if (keeps && (flags & LITERAL) == 0) {
      known[key] = placement;
    }
    return placement;
  }
}
