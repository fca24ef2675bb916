package org.gfxisa.kernel.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.Target;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.effects.Variant;
import org.gfxisa.kernel.effects.Variants;
import org.gfxisa.kernel.facts.PerTarget;

/** All {@link Effects} of some code, in a flat array. */
final class CodeEffects {
  private static final PerTarget<Variants<Variant>> KNOWN =
      new PerTarget<>() {
        @Override
        protected Variants<Variant> create(Target target) {
          return new Variants<>(target);
        }
      };

  /** Where each step's effects start; at the end, their number. Data has none. */
  final int[] starts;

  final int[] effects;

  CodeEffects(Code code) {
    Variants<Variant> variants = KNOWN.get(code.target());
    starts = new int[code.size() + 1];
    int[] all = new int[4 * code.size() + EffectList.MOST];
    for (int i = 0; i < code.size(); i++) {
      if (all.length - starts[i] < EffectList.MOST) {
        all = Arrays.copyOf(all, all.length + all.length / 4 + EffectList.MOST);
      }
      starts[i + 1] = code.formIndex(i) < 0 ? starts[i] : read(variants, code, i, all, starts[i]);
    }
    effects = all;
  }

  /** A bit for each unit that is named, and is used in one of the given ways unless they are 0. */
  BitSet units(int uses) {
    // By first unit, the width of the widest use. It seldom changes, so this is quicker than
    // setting bits.
    byte[] widths = new byte[Register.UNITS];
    for (int i = 0; i < starts[starts.length - 1]; i++) {
      int width = uses == 0 || (effects[i] & uses) != 0 ? Effects.width(effects[i]) : 0;
      if (width > widths[Effects.unit(effects[i])]) {
        widths[Effects.unit(effects[i])] = (byte) width;
      }
    }
    BitSet units = new BitSet(Register.UNITS);
    for (int unit = 0; unit < widths.length; unit++) {
      if (widths[unit] > 0) {
        units.set(unit, unit + widths[unit]);
      }
    }
    return units;
  }

  private static int read(Variants<Variant> variants, Code code, int index, int[] out, int at) {
    long bits = code.bits(index);
    Variant variant = variants.find(code.formIndex(index), bits);
    int end = variant == null ? -1 : variant.lookUp(bits, out, at);
    if (end >= 0) {
      return end;
    }
    Instruction instruction = Objects.requireNonNull(code.instruction(index));
    if (variant == null) {
      variant = new Variant(instruction, EffectList.of(instruction), 0);
      variants.add(variant, bits);
    }
    return variant.read(instruction, bits, out, at);
  }
}
