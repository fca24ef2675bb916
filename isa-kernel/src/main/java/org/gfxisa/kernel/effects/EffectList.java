package org.gfxisa.kernel.effects;

import java.util.Arrays;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.RegisterEffect;
import org.gfxisa.Usage;
import org.gfxisa.spi.FormBits;

/** Finds the {@link Effects} of one instruction the long way. */
public final class EffectList implements RegisterEffect.Visitor {
  /** No instruction has more; an image instruction with a list of addresses comes nearest. */
  public static final int MOST = 32;

  private final int[] effects = new int[MOST];
  private int size;

  private EffectList() {}

  public static int[] of(Instruction instruction) {
    EffectList list = new EffectList();
    instruction.forEachEffect(list);
    return Arrays.copyOf(list.effects, list.size);
  }

  /** An instruction's first eight bytes, as {@link FormBits} counts them. */
  public static long bitsOf(Instruction instruction) {
    return ((FormBits) instruction.form()).bitsOf(instruction);
  }

  @Override
  public void visit(Register register, Usage usage, int operand) {
    effects[size++] = Effects.of(register, usage, operand);
  }
}
