package org.gfxisa.spi;

import java.util.Set;
import org.gfxisa.Instruction;
import org.gfxisa.RegisterFile;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link org.gfxisa.Form} keeps its operands and modifiers, for analyses that read
 * registers by look-up. Every form implements it. Bits count from the first of an instruction's
 * first eight bytes, which are taken as a little-endian number.
 */
public interface FormBits {
  /** Stands for bits that do not all lie in the first eight bytes. */
  long BEYOND = -1;

  /**
   * The bits that choose an operand's register, as {@link Instruction#forEachEffect} shows it.
   *
   * @param context the other bits on which its effect depends
   * @param meaning equal for two fields in which each value has the same register and usage
   */
  record RegisterField(
      int shift, int length, long context, boolean reads, boolean writes, Object meaning) {}

  /** The first eight bytes of one of its instructions. Those past its size may be anything. */
  long bitsOf(Instruction instruction);

  /**
   * An operand's field in those instructions that agree with {@code bits} in its context; null if
   * it is a list or reaches beyond.
   */
  @Nullable RegisterField registerField(int operand, long bits);

  /** All files that an operand may name under any modifiers, and perhaps more. Quick to ask. */
  Set<RegisterFile> possibleFiles(int operand);

  /** The bits on which an operand depends, apart from a literal; or {@link #BEYOND}. */
  long operandBits(int operand);

  /** The bits that hold a modifier, if the form has it; or {@link #BEYOND}. */
  long modifierBits(String name);
}
