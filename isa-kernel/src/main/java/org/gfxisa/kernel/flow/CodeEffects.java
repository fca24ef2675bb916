package org.gfxisa.kernel.flow;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Variant;
import org.gfxisa.kernel.effects.Variants;

/** All {@link Effects} of some code, in a flat array. */
final class CodeEffects {
  private static final Map<Target, Variants<Variant>> KNOWN = new ConcurrentHashMap<>();

  /** Where each step's effects start; at the end, their number. Data has none. */
  final int[] starts;

  final int[] effects;

  CodeEffects(Code code) {
    Variants<Variant> variants = KNOWN.computeIfAbsent(code.target(), Variants::new);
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
