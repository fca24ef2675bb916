package org.gfxisa.kernel.source;

import java.util.List;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.Operand;
import org.jspecify.annotations.Nullable;

/**
 * LLVM's tools print an operand as it was parsed. So {@code s_barrier_wait -1}, which compilers
 * write, keeps its sign, though its bytes disassemble as {@code 0xffff}.
 */
final class SignedText {
  private static final int SMALLEST_INLINE = -16;

  private SignedText() {}

  /**
   * The text of an instruction whose mnemonic starts here in the source; null if it is as usual.
   */
  static @Nullable String of(Instruction instruction, String source, int start) {
    short value = (short) instruction.word(0);
    if (value >= 0 || value < SMALLEST_INLINE) {
      return null;
    }
    List<Operand> operands = instruction.operands();
    if (operands.size() != 1 || !(operands.get(0) instanceof Immediate)) {
      return null;
    }
    String mnemonic = instruction.form().mnemonic();
    int at = start + mnemonic.length();
    while (at < source.length() && (source.charAt(at) == ' ' || source.charAt(at) == '\t')) {
      at++;
    }
    // Some opcodes show even small numbers in hexadecimal.
    return source.startsWith("-", at)
            && instruction.withOperand(0, Immediate.ofInt(1)).toString().equals(mnemonic + " 1")
        ? mnemonic + " " + value
        : null;
  }
}
