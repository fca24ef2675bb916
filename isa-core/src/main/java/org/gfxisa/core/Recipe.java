package org.gfxisa.core;

import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Range;
import org.gfxisa.core.bits.Field;
import org.gfxisa.core.codec.Choice;
import org.gfxisa.core.codec.SourceCodec;
import org.jspecify.annotations.Nullable;

/**
 * One form, laid out so that a {@link Placer} reaches its bits with a look-up for each operand.
 * Each leads to the next form that is to be tried.
 */
final class Recipe {

  // A placement is what a slot makes of one operand: its bits at their places, and these flags in
  // bits 26 to 31, which every encoding has for itself. Bits 64 to 95 are kept in 32 to 63.
  static final long KNOWN = 1L << 26;
  static final long REFUSED = 1L << 27;
  static final int ON_BUS_BIT = 28;
  static final long ON_BUS = 1L << ON_BUS_BIT;
  static final long IN_VGPRS = 1L << 29;
  static final long IN_AGPRS = 1L << 30;
  static final long LITERAL = 1L << 31;
  static final long FLAGS = 0x3fL << 26;

  /** Operands that disagree on the bit that they share, or one that has no placement. */
  static final long UNSURE = IN_VGPRS | IN_AGPRS;

  private static final long[] NOTHING_KNOWN = {};

  /** Threads share placements without a lock, and a 32-bit JVM may write half of a long. */
  private static final boolean KEEPS_LONGS_WHOLE =
      !"32".equals(System.getProperty("sun.arch.data.model"));

  /** A modifier of the form, or a suffix that asks for it. */
  static final class Knob {
    /** From {@link #encode}: the number does not fit. */
    static final long NO_BITS = -1;

    final String name;

    /** The bit of its setting in a set of the shape's settings. */
    final int bit;

    /** Its place, which is in only one of the two. */
    final long maskLo;

    final long maskHi;

    /** The numbers that are stored as they are, {@link #shift} bits up. There may be none. */
    final long min;

    final long max;
    final int shift;

    private final @Nullable Setting setting;

    Knob(String suffix) {
      name = suffix.intern();
      bit = Integer.MIN_VALUE;
      maskLo = 0;
      maskHi = 0;
      min = 1;
      max = 1;
      shift = 0;
      setting = null;
    }

    Knob(String name, Setting setting, int index) {
      this.name = name;
      this.setting = setting;
      bit = 1 << index;
      maskLo = setting.field.maskLo;
      maskHi = setting.field.maskHi;
      shift = Long.numberOfTrailingZeros(maskLo | maskHi) & 63;
      Range range = setting.range().orElse(new Range(0, 1));
      boolean isPlain = isStoredAsItIs(range.min()) && isStoredAsItIs(range.max());
      for (long number = 1; isPlain && number < range.max(); number *= 2) {
        isPlain = isStoredAsItIs(number);
      }
      min = isPlain ? range.min() : 1;
      max = isPlain ? range.max() : 0;
    }

    private boolean isStoredAsItIs(long number) {
      return encode(number) == (number << shift & (maskLo | maskHi));
    }

    /** The bits at their place. */
    long encode(long number) {
      int value = setting == null ? -1 : setting.encode(name, number);
      if (setting == null || value < 0) {
        return NO_BITS;
      }
      return setting.field.lo(value ^ setting.field.flip)
          | setting.field.hi(value ^ setting.field.flip);
    }
  }

  final Shape shape;
  final OperandSlot[] slots;

  /** The number of operands; -1 if the form is beyond a recipe, and left to the draft. */
  final int operandCount;

  final long lo;
  final long hi;
  final int size;
  final int requiredSettings;

  /** Without the modifiers that share bits with an operand. */
  private final Knob[] knobs;

  /** How many scalar values the operands may certainly read. */
  final int busRoom;

  /** A bit for each operand that lies past bit 63. */
  final int highOperands;

  final boolean hasRules;

  /** Whether some slot depends on the modifiers. */
  final boolean varies;

  // The placements of each operand, by key; zero where none is known.
  final long[] first;
  final long[] second;
  final long[] third;
  final long[] fourth;
  final long[] fifth;

  private final TableForm[] forms;
  private final int index;
  private @Nullable Recipe next;

  Recipe(TableForm[] forms, int index) {
    this.forms = forms;
    this.index = index;
    shape = forms[index].shape;
    slots = shape.operands;
    lo = forms[index].matchLo | shape.presetLo;
    hi = shape.matchHi | shape.presetHi;
    size = shape.size;
    requiredSettings = shape.requiredSettings;
    busRoom = shape.constantBusLimit - (shape.implicitOnBus == null ? 0 : 1);

    boolean serves = KEEPS_LONGS_WHOLE && size <= 3 * Integer.BYTES;
    long usedLo = 0;
    long usedHi = 0;
    long fileBits = 0;
    int high = 0;
    boolean anyVaries = false;
    for (int i = 0; i < slots.length; i++) {
      OperandSlot slot = slots[i];
      Field field = slot.field;
      // Operands may share only the bit that says AGPR, which the flags watch over.
      long fileBit = slot.codec instanceof SourceCodec ? field.lo(SourceCodec.ACC) : 0;
      serves &=
          (field.maskLo & usedLo & ~(fileBit & fileBits)) == 0 && (field.maskHi & usedHi) == 0;
      serves &= (field.maskLo & lo) == 0 && (field.maskHi & hi) == 0;
      serves &= !(slot.isShared && slot.varies());
      fileBits |= fileBit;
      anyVaries |= slot.varies();
      usedLo |= field.maskLo;
      usedHi |= field.maskHi;
      high |= slot.reachesHigh() ? 1 << i : 0;
    }
    operandCount = serves ? slots.length : -1;
    highOperands = high;
    varies = anyVaries;
    hasRules = shape.rules.length > 0;

    List<Knob> apart = new ArrayList<>();
    for (int i = 0; serves && i < shape.settings.length; i++) {
      Setting setting = shape.settings[i];
      if ((setting.field.maskLo & usedLo) == 0
          && (setting.field.maskHi & usedHi) == 0
          && (setting.field.maskLo == 0 || setting.field.maskHi == 0)) {
        for (Choice choice : setting.codec.spellings()) {
          if (shape.setting(choice.spelling) == i) {
            apart.add(new Knob(choice.spelling, setting, i));
          }
        }
      }
    }
    for (String suffix : shape.spellings) {
      apart.add(new Knob(suffix));
    }
    knobs = apart.toArray(new Knob[0]);
    first = table(0);
    second = table(1);
    third = table(2);
    fourth = table(3);
    fifth = table(4);
  }

  private long[] table(int operand) {
    return operand >= operandCount || slots[operand].varies()
        ? NOTHING_KNOWN
        : slots[operand].placements();
  }

  /** Null after the last form. A race only makes a second one, which gives the same answers. */
  @Nullable Recipe next() {
    Recipe known = next;
    if (known == null && index + 1 < forms.length) {
      known = new Recipe(forms, index + 1);
      next = known;
    }
    return known;
  }

  /** Whether a draft could place this many operands. */
  boolean mayTake(int count) {
    return count == slots.length || count == slots.length - shape.optionalOperands;
  }

  @SuppressWarnings("ReferenceEquality") // Names are mostly literals; a draft sees to the rest.
  @Nullable Knob knob(String name) {
    for (Knob knob : knobs) {
      if (knob.name == name) {
        return knob;
      }
    }
    return null;
  }

  /** Whether a draft could take a modifier that has no knob. */
  boolean mayKnow(String name) {
    return shape.setting(name) >= 0 || shape.spellings.contains(name);
  }

  TableForm form() {
    return forms[index];
  }

  /** All the forms of the mnemonic. */
  TableForm[] forms() {
    return forms;
  }
}
