package org.gfxisa.kernel.waits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.gfxisa.Instruction;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Probe;
import org.gfxisa.kernel.flow.Code;
import org.jspecify.annotations.Nullable;

/**
 * The roles and register effects of some code, in flat arrays. The instructions that the fixer adds
 * get numbers after the code's own, so that the same machinery steps over them.
 */
final class Steps {
  private static final int BATCH = 256;

  final Code code;
  Role[] roles;
  int[] firstEffect;
  int[] effects;

  /** The {@linkplain Effects#hash hashes} of each step's registers together. */
  long[] touched;

  /** The rules whose last instruction is somewhere in the code; no other can apply. */
  long finishes;

  private final Roles known;
  private final List<Instruction> added = new ArrayList<>();

  Steps(Code code, Roles known, Instruction forData) {
    this.code = code;
    this.known = known;
    int size = code.size();
    roles = new Role[size + 16 + Math.min(size / 16, 1 << 12)];
    firstEffect = new int[roles.length + 1];
    touched = new long[roles.length];
    effects = new int[size * 3 + 2 * EffectList.MOST];
    // Roles go in by the batch: each store into a long array would cost the collector a fence.
    Role[] batch = new Role[Math.min(size, BATCH)];
    for (int first = 0; first < size; first += BATCH) {
      int count = Math.min(BATCH, size - first);
      fill(batch, first, count, forData);
      System.arraycopy(batch, 0, roles, first, count);
    }
  }

  private void fill(Role[] batch, int first, int count, Instruction forData) {
    long all = finishes;
    for (int i = 0; i < count; i++) {
      int step = first + i;
      int form = code.formIndex(step);
      Role role = form < 0 ? null : lookUp(step, form, code.bits(step));
      role =
          role != null
              ? role
              : append(step, Objects.requireNonNullElse(code.instruction(step), forData));
      batch[i] = role;
      all |= role.finishes;
    }
    finishes = all;
  }

  /** The number of an instruction that is not part of the code. */
  int add(Instruction instruction) {
    int step = code.size() + added.size();
    if (step == roles.length) {
      roles = Arrays.copyOf(roles, step + 7 * added.size());
      firstEffect = Arrays.copyOf(firstEffect, roles.length + 1);
      touched = Arrays.copyOf(touched, roles.length);
    }
    added.add(instruction);
    Role role = lookUp(step, instruction.form().index(), EffectList.bitsOf(instruction));
    roles[step] = role != null ? role : append(step, instruction);
    finishes |= roles[step].finishes;
    return step;
  }

  Instruction instruction(int step) {
    return step < code.size()
        ? Objects.requireNonNull(code.instruction(step))
        : added.get(step - code.size());
  }

  /** Fills in a step's effects the short way, and returns its role; null if that cannot be done. */
  private @Nullable Role lookUp(int step, int form, long bits) {
    Reading reading = known.readings.find(form, bits);
    if (reading == null
        || !reading.isQuick
        || effects.length - firstEffect[step] < EffectList.MOST
        || !reading.readInto(this, step, bits)) {
      return null;
    }
    return reading.role.dependsOnOverwrittenSources
        ? reading.role(Probe.overwrittenSources(effects, firstEffect[step], firstEffect[step + 1]))
        : reading.role;
  }

  private Role append(int step, Instruction instruction) {
    int from = firstEffect[step];
    if (effects.length - from < EffectList.MOST) {
      effects = Arrays.copyOf(effects, effects.length + effects.length / 2);
    }
    int[] own = Roles.effectsOf(instruction);
    System.arraycopy(own, 0, effects, from, own.length);
    firstEffect[step + 1] = from + own.length;
    touched[step] = hash(own, 0, own.length);
    return known.of(instruction, own);
  }

  static long hash(int[] effects, int from, int to) {
    long hashes = 0;
    for (int i = from; i < to; i++) {
      hashes |= Effects.hash(effects[i]);
    }
    return hashes;
  }
}
