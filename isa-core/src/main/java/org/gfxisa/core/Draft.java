package org.gfxisa.core;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.gfxisa.Argument;
import org.gfxisa.InstructionException;
import org.gfxisa.Modified;
import org.gfxisa.Modifier;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.RegisterList;
import org.gfxisa.ScalarRegister;
import org.gfxisa.VectorRegister;
import org.gfxisa.core.bits.Field;
import org.gfxisa.core.codec.OperandCodec;
import org.gfxisa.core.codec.SourceCodec;
import org.jspecify.annotations.Nullable;

/**
 * Arguments on their way to becoming bits. Building, editing and parsing all validate here. One
 * draft can be used for many instructions, and allocates nothing for them.
 */
final class Draft {
  /** Why a form does not take the arguments. The later in this list, the closer it came. */
  enum Fault {
    UNKNOWN_MODIFIER,
    MISSING_MODIFIER,
    OPERAND_COUNT,
    REPEATED_MODIFIER,
    MODIFIER_VALUE,
    /** The modifiers leave no legal operand for a slot. */
    NO_ALTERNATIVE,
    OPERAND,
    /** An operand needs other values in bits that something else has set. */
    CONFLICT,
    LITERALS,
    CONSTANT_BUS,
    RULE
  }

  /** More than any form has, of either kind. */
  static final int MOST_ARGUMENTS = 14;

  static final int MOST_OPERANDS = 10;
  private static final String[] NO_NAMES = {};
  private static final long[] NO_VALUES = {};

  // Storing into an array of an interface would search each operand's supertypes.
  private final @Nullable Object[] operands = new Object[MOST_OPERANDS];

  int operandCount;
  int modifierCount;
  private @Nullable String[] names = NO_NAMES;
  private long[] values = NO_VALUES;

  long lo;
  long hi;
  int tail;
  int size;

  Fault fault = Fault.RULE;

  /** The operand, modifier, setting or rule that the fault is about. */
  int faultIndex;

  /** For a fault in an operand, its slot. */
  int faultSlot;

  private long claimedLo;
  private long claimedHi;
  private int mostOnBus;
  private boolean hasLiteral;
  private int literal;

  static Draft of(List<? extends Argument> arguments) {
    Draft draft = new Draft();
    for (Argument argument : arguments) {
      if (argument instanceof Modifier modifier) {
        draft.addModifier(modifier.name(), modifier.value());
      } else {
        draft.addOperand((Operand) Objects.requireNonNull(argument));
      }
    }
    return draft;
  }

  /** Arguments past the most that any form has are only counted, which is enough to refuse them. */
  void addOperand(Operand operand) {
    if (operandCount < MOST_OPERANDS) {
      operands[operandCount] = operand;
    }
    operandCount++;
  }

  void addModifier(String name, long value) {
    if (modifierCount == names.length) {
      names = Arrays.copyOf(names, 2 * modifierCount + 4);
      values = Arrays.copyOf(values, names.length);
    }
    names[modifierCount] = name;
    values[modifierCount++] = value;
  }

  Operand operand(int index) {
    return (Operand) Objects.requireNonNull(operands[index]);
  }

  /** Replaces the operand at an index if it equals {@code old}, and says whether it did. */
  boolean replace(int index, Operand old, Operand operand) {
    boolean isThere = old.equals(operands[index]);
    operands[index] = isThere ? operand : operands[index];
    return isThere;
  }

  String modifierName(int index) {
    return Objects.requireNonNull(names[index]);
  }

  long modifierValue(int index) {
    return values[index];
  }

  /** The first of the forms that takes the arguments, whose bits this then holds; or null. */
  @Nullable TableForm bindAny(TableForm[] forms) {
    for (TableForm form : forms) {
      if (bind(form)) {
        return form;
      }
    }
    return null;
  }

  TableInstruction instruction(TableForm form) {
    return TableInstruction.of(form, lo, hi, tail, size);
  }

  TableInstruction build(TableForm[] forms) {
    TableForm form = bindAny(forms);
    if (form == null) {
      throw new InstructionException(Refusal.of(this, forms).message());
    }
    return instruction(form);
  }

  Optional<String> refusal(TableForm[] forms) {
    return bindAny(forms) != null
        ? Optional.empty()
        : Optional.of(Refusal.of(this, forms).message());
  }

  /** Whether the form takes the arguments and they break no rule. */
  boolean bind(TableForm form) {
    return place(form) && obeysRules(form.shape);
  }

  /** Whether the arguments fit the form's fields. */
  boolean place(TableForm form) {
    Shape shape = form.shape;
    start(form);
    if ((modifierCount | shape.requiredSettings) != 0 && !placeModifiers(shape)) {
      return false;
    }
    OperandSlot[] slots = shape.operands;
    boolean skips = operandCount != slots.length;
    if (skips && operandCount != slots.length - shape.optionalOperands) {
      return fail(Fault.OPERAND_COUNT, Math.min(operandCount, slots.length));
    }
    int given = 0;
    int scalars = 0;
    for (int i = 0; i < slots.length; i++) {
      OperandSlot slot = slots[i];
      if (skips && slot.isOptional) {
        scalars++;
        continue;
      }
      Operand operand = operand(given++);
      if (!(slot.isPlain ? placeField(slot, operand) : placePicked(slot.pick(lo, hi), operand))) {
        faultIndex = given - 1;
        faultSlot = i;
        return false;
      }
      scalars += slot.usesBus && !(operand instanceof VectorRegister) ? 1 : 0;
    }
    mostOnBus = shape.implicitOnBus == null ? scalars : scalars + 1;
    size = shape.size;
    if (hasLiteral) {
      lo |= size == Integer.BYTES ? (long) literal << Integer.SIZE : 0;
      hi |= size == Integer.BYTES ? 0 : Integer.toUnsignedLong(literal);
      size += Integer.BYTES;
    }
    return true;
  }

  private void start(TableForm form) {
    Shape shape = form.shape;
    lo = form.matchLo | shape.presetLo;
    hi = shape.matchHi | shape.presetHi;
    tail = 0;
    claimedLo = 0;
    claimedHi = 0;
    hasLiteral = false;
  }

  /** Places those of the modifiers that fit the form, and nothing else. */
  void bindKnownModifiers(TableForm form, List<Modifier> modifiers) {
    start(form);
    for (Modifier modifier : modifiers) {
      for (Setting setting : form.shape.settings) {
        int value = setting.encode(modifier.name(), modifier.value());
        if (value >= 0) {
          write(setting.field, value, -1);
        }
      }
    }
  }

  private boolean placeModifiers(Shape shape) {
    Setting[] settings = shape.settings;
    int set = 0;
    for (int i = 0; i < modifierCount; i++) {
      String name = modifierName(i);
      int at = shape.setting(name);
      if (at < 0) {
        return fail(Fault.UNKNOWN_MODIFIER, i);
      }
      if ((set >> at & 1) != 0) {
        return fail(Fault.REPEATED_MODIFIER, i);
      }
      int value = settings[at].encode(name, values[i]);
      if (value < 0) {
        return fail(Fault.MODIFIER_VALUE, i);
      }
      set |= 1 << at;
      write(settings[at].field, value, -1);
    }
    int missing = shape.requiredSettings & ~set;
    return missing == 0 || fail(Fault.MISSING_MODIFIER, Integer.numberOfTrailingZeros(missing));
  }

  private boolean placePicked(@Nullable OperandSlot slot, Operand operand) {
    if (slot == null) {
      return fail(Fault.NO_ALTERNATIVE, 0);
    }
    if (slot.elements.length == 0) {
      return placeField(slot, operand);
    }
    if (!(operand instanceof RegisterList list)
        || list.registers().size() != slot.elements.length) {
      return fail(Fault.OPERAND, 0);
    }
    for (int i = 0; i < slot.elements.length; i++) {
      if (!placeField(slot.elements[i], list.registers().get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean placeField(OperandSlot slot, Operand operand) {
    long encoded = slot.encode(operand);
    if (encoded == OperandCodec.REFUSED) {
      return fail(Fault.OPERAND, 0);
    }
    if ((encoded & OperandCodec.HAS_LITERAL) != 0) {
      int word = (int) (encoded >>> Integer.SIZE);
      if (hasLiteral && literal != word) {
        return fail(Fault.LITERALS, 0);
      }
      hasLiteral = true;
      literal = word;
    }
    Field field = slot.field;
    int value = (int) encoded & Integer.MAX_VALUE;
    if (slot.isShared) {
      return write(field, value, slot.codec.significantBits(operand)) || fail(Fault.CONFLICT, 0);
    }
    // An operand's own bits are never preset, so there is nothing to clear.
    int bits = value ^ field.flip;
    if (slot.isFar) {
      hi |= field.lo(bits);
      tail |= (int) field.hi(bits);
    } else {
      lo |= field.lo(bits);
      hi |= field.hi(bits);
    }
    return true;
  }

  /** Sets the significant bits of a field; false if an earlier write gave one another value. */
  private boolean write(Field field, int value, int significant) {
    boolean all = (field.stored & ~significant) == 0;
    long maskLo = all ? field.maskLo : field.maskLo & ~field.lo(~significant);
    long maskHi = all ? field.maskHi : field.maskHi & ~field.hi(~significant);
    long changeLo = (lo ^ field.lo(value ^ field.flip)) & maskLo;
    long changeHi = (hi ^ field.hi(value ^ field.flip)) & maskHi;
    boolean agrees = ((changeLo & claimedLo) | (changeHi & claimedHi)) == 0;
    lo ^= changeLo;
    hi ^= changeHi;
    claimedLo |= maskLo;
    claimedHi |= maskHi;
    return agrees;
  }

  /** Whether an instruction, which may have been decoded, breaks no rule. */
  boolean obeysRules(TableInstruction instruction) {
    Shape shape = instruction.form.shape;
    if (shape.constantBusLimit == Integer.MAX_VALUE && shape.rules.length == 0) {
      return true;
    }
    lo = instruction.lo;
    hi = instruction.hi();
    tail = instruction.tail();
    literal = shape.literal(lo, hi);
    hasLiteral = instruction.size() != shape.size;
    operandCount = shape.operands.length;
    for (int i = 0; i < operandCount; i++) {
      operands[i] = shape.operands[i].decode(instruction, 0);
    }
    mostOnBus = Integer.MAX_VALUE;
    return obeysRules(shape);
  }

  private boolean obeysRules(Shape shape) {
    if (mostOnBus > shape.constantBusLimit && !fitsConstantBus(shape)) {
      return false;
    }
    for (int i = 0; i < shape.rules.length; i++) {
      if (!shape.rules[i].holds(lo, hi, operands)) {
        return fail(Fault.RULE, i);
      }
    }
    return true;
  }

  private boolean fitsConstantBus(Shape shape) {
    Register first = shape.implicitOnBus;
    Register second = null;
    int used = first == null ? 0 : 1;
    int literalWidths = 0;
    boolean skips = operandCount != shape.operands.length;
    int given = 0;
    for (OperandSlot slot : shape.operands) {
      boolean omitted = skips && slot.isOptional;
      Object operand = omitted ? null : operands[given++];
      if (!slot.usesBus || operand instanceof VectorRegister) {
        continue;
      }
      Object base =
          omitted
              ? slot.codec.decode(slot.read(lo, hi, tail), literal)
              : operand instanceof Modified modified ? modified.base() : operand;
      if (base instanceof ScalarRegister register) {
        if (!isFree(slot, register.file()) && !register.equals(first) && !register.equals(second)) {
          second = first;
          first = register;
          used++;
        }
      } else if (hasLiteral && slot.status(lo, hi, tail) == OperandCodec.LITERAL) {
        // One literal counts twice if it is read both as 32 and as 64 bits.
        int width = Math.max(((SourceCodec) slot.codec).width(), 1);
        used += (literalWidths & width) == 0 ? 1 : 0;
        literalWidths |= width;
      }
      if (used > shape.constantBusLimit) {
        return fail(Fault.CONSTANT_BUS, given - 1);
      }
    }
    return true;
  }

  private static boolean isFree(OperandSlot slot, RegisterFile file) {
    return file == RegisterFile.NULL
        || file == RegisterFile.LDS_DIRECT
        || (file == RegisterFile.M0 && slot.m0IsFree);
  }

  private boolean fail(Fault why, int index) {
    fault = why;
    faultIndex = index;
    return false;
  }
}
