package org.gfxisa.kernel.pipeline;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Effects;

/** Makes the {@link Step}s of a run of instructions, where a {@link Reading} has none ready. */
final class StepMaker {
  private static final int EVERY_OPERAND = -1;
  private static final int[] NO_EFFECTS = {};

  /** The lists of the steps that are not plain, up to {@link #end}. */
  int[] effects = NO_EFFECTS;

  int end;

  /** The effects of the instruction in hand, in their own order. */
  private final int[] noted = new int[EffectList.MOST];

  private int notedCount;

  /** For LLVM's model, the operands that were registers in the first of each opcode. */
  private final Map<Long, Integer> firstSeen = new HashMap<>();

  private long lastOpcode = -1;
  private int lastRegisters;

  /** All of a small file, such as both halves of VCC. */
  static int whole(RegisterFile file, int operand) {
    return Effects.of(Register.of(file, 0, file.size()), operand);
  }

  long make(Instruction instruction, long bits, Reading reading, Operation operation) {
    note(instruction, reading, bits);
    return arrange(operation);
  }

  private void note(Instruction instruction, Reading reading, long bits) {
    if (reading.llvm != null) {
      long opcode = LlvmRegisters.opcode(instruction);
      Integer seen = firstSeen.get(opcode);
      notedCount = 0;
      lastRegisters = reading.llvm.describe(instruction, seen == null ? EVERY_OPERAND : seen, this);
      lastOpcode = seen == null ? opcode : -1;
      return;
    }
    notedCount = reading.read(instruction, bits, noted, 0);
    for (int i = 0; i < notedCount; i++) {
      if (Effects.isIn(noted[i], RegisterFile.VCCZ) || Effects.isIn(noted[i], RegisterFile.EXECZ)) {
        RegisterFile tested =
            Effects.isIn(noted[i], RegisterFile.VCCZ) ? RegisterFile.VCC : RegisterFile.EXEC;
        noted[i] = whole(tested, Effects.operand(noted[i])) | Effects.READS;
      }
    }
  }

  void note(int effect) {
    noted[notedCount++] = effect;
  }

  /** Makes a step of the noted effects. */
  private long arrange(Operation operation) {
    if (effects.length - end < 2 * (notedCount + 1)) {
      effects = Arrays.copyOf(effects, end + end / 2 + 4 * EffectList.MOST);
    }
    int reads = end;
    int flags = 0;
    int at = reads;
    for (int i = 0; i < notedCount; i++) {
      flags |= noted[i];
      effects[at] = noted[i];
      at += Operation.isStanding(noted[i]) ? 0 : Integer.bitCount(noted[i] & Effects.READS);
    }
    effects[at++] = Step.END;
    int writes = at;
    for (int i = 0; i < notedCount; i++) {
      effects[at] = noted[i];
      at += Integer.bitCount(noted[i] & Effects.WRITES);
    }
    effects[at] = Step.END;
    if ((flags & Effects.UNUSUAL) != 0
        || operation.timing.readDelay() != 0
        || writes - reads > Step.READS + 1
        || at - writes > Step.PLACES - Step.READS) {
      end = at + 1;
      return ~reads;
    }
    return Step.of(
        effect(reads, writes - 1),
        effect(reads + 1, writes - 1),
        effect(reads + 2, writes - 1),
        effect(writes, at),
        effect(writes + 1, at));
  }

  private int effect(int at, int listEnd) {
    return at < listEnd ? effects[at] : Effects.NONE;
  }

  /** Declares that the instruction made last is part of the code, and was not only asked about. */
  void confirm() {
    if (lastOpcode >= 0) {
      firstSeen.put(lastOpcode, lastRegisters);
    }
  }
}
