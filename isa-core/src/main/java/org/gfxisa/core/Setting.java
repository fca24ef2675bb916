package org.gfxisa.core;

import java.util.List;
import java.util.Optional;
import org.gfxisa.Modifier;
import org.gfxisa.ModifierSlot;
import org.gfxisa.Range;
import org.gfxisa.core.bits.BitTest;
import org.gfxisa.core.bits.Field;
import org.gfxisa.core.bits.Spec;
import org.gfxisa.core.codec.ModifierCodec;
import org.gfxisa.core.codec.OperandCodec;
import org.gfxisa.core.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Where one modifier's bits are, and what they mean. */
final class Setting implements ModifierSlot, Check {
  final Field field;
  final ModifierCodec codec;

  /** The field's value when no modifier sets it. */
  final int defaultValue;

  /** Whether it prints at its default too. */
  final boolean alwaysPrints;

  private final String name;
  private final long defaultLo;
  private final long defaultHi;
  private final boolean isRequired;
  private final boolean isTotal;
  private final int redundantBits;
  private final @Nullable BitTest printsWhen;
  private volatile @Nullable List<Modifier> examples;

  // A keyword that has another name when other bits say so.
  private final @Nullable BitTest respelledWhen;
  private final @Nullable ModifierCodec respelled;

  Setting(Spec spec) {
    name = spec.text("name");
    field = new Field(spec.text("field"));
    codec = new ModifierCodec(spec);
    defaultValue = spec.integer("default", 0);
    // A field with a fixed bit may never have its default.
    defaultLo = field.holds(defaultValue) ? field.lo(defaultValue ^ field.flip) : -1;
    defaultHi = field.hi(defaultValue ^ field.flip);
    isRequired = spec.has("required");
    alwaysPrints = isRequired || spec.has("always");
    isTotal = codec.isTotal();
    redundantBits = spec.integer("redundant", 0);
    printsWhen = BitTest.of(spec, "prints-when");
    respelledWhen = BitTest.of(spec, "respelled-when");
    respelled =
        respelledWhen == null
            ? null
            : new ModifierCodec(
                new Spec(
                    "name",
                    name,
                    "notation",
                    "keyword",
                    "bits",
                    spec.text("bits"),
                    "names",
                    spec.text("respelled")));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int status(long lo, long hi, int tail) {
    return codec.isLegal(field.read(lo, hi)) ? 0 : OperandCodec.ILLEGAL;
  }

  @Override
  public long statusMask() {
    return isTotal ? 0 : field.maskHi == 0 ? field.maskLo : -1;
  }

  void print(long lo, long hi, TextBuffer out) {
    boolean isDefault = (lo & field.maskLo) == defaultLo && (hi & field.maskHi) == defaultHi;
    if (alwaysPrints || (!isDefault && (printsWhen == null || printsWhen.holds(lo, hi)))) {
      (respelled != null && respelledWhen != null && respelledWhen.holds(lo, hi)
              ? respelled
              : codec)
          .print(field.read(lo, hi), out);
    }
  }

  /** The field's value for a modifier; -1 if it cannot hold it. */
  int encode(String modifier, long number) {
    int value = codec.encode(modifier, number) & ~redundantBits;
    return value >= 0 && field.holds(value) ? value : -1;
  }

  @Override
  public List<String> modifierNames() {
    return codec.spellings().stream().map(choice -> choice.name).distinct().toList();
  }

  @Override
  public boolean isRequired() {
    return isRequired;
  }

  @Override
  public boolean accepts(Modifier modifier) {
    return encode(modifier.name(), modifier.value()) >= 0;
  }

  @Override
  public Optional<Range> range() {
    return codec.range();
  }

  @Override
  public List<Modifier> examples() {
    List<Modifier> known = examples;
    if (known == null) {
      known = codec.examples().stream().filter(this::accepts).toList();
      examples = known;
    }
    return known;
  }

  @Override
  public String toString() {
    return name;
  }
}
