package org.gfxisa.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.gfxisa.RegisterFile;
import org.gfxisa.Usage;
import org.gfxisa.core.bits.BitTest;
import org.gfxisa.core.bits.Field;
import org.gfxisa.core.codec.SourceCodec;
import org.gfxisa.spi.FormBits;
import org.gfxisa.spi.FormBits.RegisterField;
import org.jspecify.annotations.Nullable;

/** The answers of {@link FormBits} for one operand. */
final class SlotBits {
  /** The bits of a source that name its register; those above negate or extend it. */
  private static final int NAMING = SourceCodec.NEG - 1;

  private SlotBits() {}

  static long of(Field field) {
    return field.maskHi == 0 ? field.maskLo : FormBits.BEYOND;
  }

  static long of(OperandSlot slot) {
    long bits = slot.isFar ? FormBits.BEYOND : of(slot.field);
    bits |= slot.selector == null ? 0 : of(slot.selector);
    for (OperandSlot part : parts(slot)) {
      bits |= of(part);
    }
    return bits;
  }

  private static List<OperandSlot> parts(OperandSlot slot) {
    List<OperandSlot> parts = new ArrayList<>(Arrays.asList(slot.elements));
    for (OperandSlot alternative : slot.alternatives) {
      if (alternative != null && !parts.contains(alternative)) {
        parts.add(alternative);
      }
    }
    return parts;
  }

  static @Nullable RegisterField registerField(OperandSlot declared, long bits) {
    long context = declared.selector == null ? 0 : of(declared.selector);
    OperandSlot slot = context == FormBits.BEYOND ? null : declared.pick(bits, 0);
    if (slot == null || !slot.isPlain) {
      return null;
    }
    if (!(slot.codec instanceof SourceCodec)) {
      return new RegisterField(0, 0, context, false, false, SlotBits.class);
    }
    Field field = slot.field;
    BitTest partial = slot.partialWhen;
    context |= partial == null ? 0 : of(partial.field);
    if (context == FormBits.BEYOND || field.hi(NAMING & field.stored) != 0) {
      return null;
    }
    int first = Integer.numberOfTrailingZeros(field.stored & NAMING);
    int shift = Math.max(field.place(first), 0);
    int length = 0;
    while (first + length < SourceCodec.CODE_BITS
        && field.place(first + length) == shift + length) {
      length++;
    }
    long run = ((1L << length) - 1) << shift;
    int rest = field.read(bits & ~run, 0) & NAMING;
    // Slots at other places, and of other names, may share a meaning.
    Object meaning =
        List.of(
            slot.codec,
            first,
            length,
            rest,
            flags(slot.usage, partial != null && partial.holds(bits, 0)));
    return new RegisterField(
        shift,
        length,
        context | (field.lo(NAMING & field.stored) & ~run),
        slot.usage.reads(),
        slot.usage.writes(),
        meaning);
  }

  /** A record's own hash code would slow the start. */
  private static List<Boolean> flags(Usage usage, boolean isPartial) {
    return List.of(
        usage.reads(),
        usage.writes(),
        usage.partial(),
        usage.earlyClobber(),
        usage.indexed(),
        isPartial);
  }

  static Set<RegisterFile> possibleFiles(OperandSlot slot) {
    Set<RegisterFile> files = EnumSet.noneOf(RegisterFile.class);
    if (slot.selector != null || slot.elements.length > 0) {
      for (OperandSlot part : parts(slot)) {
        files.addAll(possibleFiles(part));
      }
    } else if (slot.codec instanceof SourceCodec source) {
      int ones = slot.field.stored | slot.field.flip;
      int zeros = slot.field.stored | ~slot.field.flip;
      if (slot.field.stored == 0) {
        return source.isRegister(ones) ? EnumSet.of(source.register(ones).file()) : files;
      }
      if ((zeros & SourceCodec.VECTOR) != 0) {
        files = EnumSet.complementOf(EnumSet.of(RegisterFile.VGPR, RegisterFile.AGPR));
      }
      if ((ones & SourceCodec.VECTOR) != 0 && (zeros & SourceCodec.ACC) != 0) {
        files.add(RegisterFile.VGPR);
      }
      if ((ones & SourceCodec.VECTOR) != 0 && (ones & SourceCodec.ACC) != 0) {
        files.add(RegisterFile.AGPR);
      }
    }
    return files;
  }
}
