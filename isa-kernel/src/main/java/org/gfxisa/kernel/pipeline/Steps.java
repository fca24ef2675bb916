package org.gfxisa.kernel.pipeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.RegisterFile;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Effects;

/**
 * Instructions taken apart into flat arrays, for a {@link Machine} to run.
 *
 * <p>The {@link Effects} of a <em>plain</em> step are five reads and two writes, none of them
 * unusual, with {@link Effects#NONE} to fill up. Most steps are plain, and take no loop whose end
 * the CPU would have to guess. Any other has its reads and then its writes, each followed by {@link
 * #END}.
 */
final class Steps {
  static final int READS = 5;
  static final int WRITES = 2;
  static final int END = 0;

  private static final int EVERY_OPERAND = -1;
  private static final int ROOM = 2 * EffectList.MOST;

  final Operations source;
  final Operation[] operations;

  /** Where each step's effects start; the complement of that if it is not plain. */
  final int[] starts;

  int[] effects;
  int size;

  private int end;

  /** The effects of the instruction in hand, in their own order. */
  private final int[] noted = new int[EffectList.MOST];

  private int notedCount;

  /** For LLVM's model, the operands that were registers in the first of each opcode. */
  private final Map<Long, Integer> firstSeen = new HashMap<>();

  private long lastOpcode = -1;
  private int lastRegisters;

  Steps(Operations source, int capacity) {
    this.source = source;
    operations = new Operation[capacity];
    starts = new int[capacity];
    effects = new int[(READS + WRITES) * capacity + ROOM];
  }

  /** All of a small file, such as both halves of VCC. */
  static int whole(RegisterFile file, int operand) {
    return Effects.of(Register.of(file, 0, file.size()), operand);
  }

  void clear() {
    size = 0;
    end = 0;
  }

  void add(Instruction instruction) {
    if (effects.length - end < ROOM) {
      effects = Arrays.copyOf(effects, end + end / 4 + ROOM);
    }
    long bits = EffectList.bitsOf(instruction);
    Reading reading = source.reading(instruction, bits);
    Operation operation = reading.operation;
    if (operation != null && reading.readPlain(bits, effects, end)) {
      starts[size] = end;
      end += READS + WRITES;
    } else {
      operation = operation != null ? operation : source.operation(instruction);
      note(instruction, reading, bits);
      arrange(operation);
    }
    operations[size++] = operation;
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
  private void arrange(Operation operation) {
    int reads = 0;
    int writes = 0;
    int flags = 0;
    for (int i = 0; i < notedCount; i++) {
      reads += Integer.bitCount(noted[i] & Effects.READS);
      writes += Integer.bitCount(noted[i] & Effects.WRITES);
      flags |= noted[i];
    }
    boolean isPlain =
        reads <= READS
            && writes <= WRITES
            && (flags & Effects.UNUSUAL) == 0
            && operation.timing.readDelay() == 0;
    starts[size] = isPlain ? end : ~end;
    append(Effects.READS, isPlain ? READS : reads + 1, isPlain ? Effects.NONE : END);
    append(Effects.WRITES, isPlain ? WRITES : writes + 1, isPlain ? Effects.NONE : END);
  }

  /** Appends the noted effects that have a use, and fills up to a count. */
  private void append(int use, int count, int filler) {
    int at = end;
    for (int i = 0; i < notedCount; i++) {
      effects[at] = noted[i];
      at += Integer.bitCount(noted[i] & use);
    }
    for (end += count; at < end; at++) {
      effects[at] = filler;
    }
  }

  /** Declares that the instruction added last is part of the code, and was not only asked about. */
  void confirm() {
    if (lastOpcode >= 0) {
      firstSeen.put(lastOpcode, lastRegisters);
    }
  }

  /** The last of a step's sources that covers a unit. */
  Register readOf(int index, int unit) {
    boolean isPlain = starts[index] >= 0;
    int start = isPlain ? starts[index] : ~starts[index];
    int found = 0;
    for (int at = start; isPlain ? at < start + READS : effects[at] != END; at++) {
      int first = Effects.unit(effects[at]);
      found = first <= unit && unit < first + Effects.width(effects[at]) ? effects[at] : found;
    }
    return Effects.register(found);
  }

  /** The units of the registers that anything here writes. */
  BitSet written() {
    BitSet units = new BitSet(Register.UNITS);
    for (int i = 0; i < end; i++) {
      if ((effects[i] & Effects.WRITES) != 0) {
        units.set(Effects.unit(effects[i]), Effects.unit(effects[i]) + Effects.width(effects[i]));
      }
    }
    return units;
  }

  int longestReadDelay() {
    int longest = 0;
    for (int i = 0; i < size; i++) {
      longest = Math.max(longest, operations[i].timing.readDelay());
    }
    return longest;
  }
}
