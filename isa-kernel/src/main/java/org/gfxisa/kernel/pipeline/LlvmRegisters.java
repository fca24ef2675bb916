package org.gfxisa.kernel.pipeline;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.Modified;
import org.gfxisa.Off;
import org.gfxisa.Operand;
import org.gfxisa.Register;
import org.gfxisa.RegisterEffect;
import org.gfxisa.RegisterFile;
import org.gfxisa.RegisterList;
import org.gfxisa.Slot;
import org.gfxisa.Trait;
import org.gfxisa.Usage;
import org.gfxisa.kernel.effects.Effects;

/**
 * The registers of one form as llvm-mca sees them.
 *
 * <p>Besides what the table's rows say: an implicit EXEC or VCC is always 64 bits; an implicit M0
 * or FLAT_SCRATCH is another register than the operand of that name, as the operand {@code src_scc}
 * is from SCC; {@code null} holds values; and only the operands that were registers when an opcode
 * first appeared are ever read.
 */
final class LlvmRegisters {
  private static final String[] BUFFER_VARIANTS = {"offen", "idxen", "tfe"};
  private static final Map<String, RegisterFile> IMPLICIT =
      Map.of("exec", RegisterFile.EXEC, "vcc", RegisterFile.VCC, "mode", RegisterFile.MODE);

  /** Stands in for the M0 that no operand names: no operand is tracked in this file. */
  private static final RegisterFile IMPLICIT_M0 = RegisterFile.LDS_DIRECT;

  final int[] implicit;

  private final int[] flags;
  private final boolean[] isWhole;
  private final boolean hasHalves;

  LlvmRegisters(Instruction example, List<List<String>> rows) {
    List<Slot> slots = example.form().slots();
    flags = new int[slots.size()];
    isWhole = new boolean[slots.size()];
    for (int i = 0; i < flags.length; i++) {
      flags[i] = flags(slots.get(i).usage());
    }
    Map<RegisterFile, Integer> files = new EnumMap<>(RegisterFile.class);
    for (RegisterEffect effect : example.effects()) {
      RegisterFile file = effect.register().file();
      if (effect.operand() == RegisterEffect.IMPLICIT && file != RegisterFile.FLAT_SCRATCH) {
        file = file == RegisterFile.M0 ? IMPLICIT_M0 : file;
        files.put(file, files.getOrDefault(file, 0) | flags(effect.usage()));
      }
    }

    hasHalves = !rows.contains(List.of("no-halves"));
    for (List<String> row : rows) {
      for (String name : row.subList(1, row.size())) {
        RegisterFile file = IMPLICIT.get(name);
        if (file != null) {
          files.put(file, changed(files.getOrDefault(file, 0), row.get(0)));
        }
        for (int i = 0; i < flags.length; i++) {
          if (slots.get(i).name().equals(name)) {
            flags[i] = changed(flags[i], row.get(0));
            isWhole[i] |= row.get(0).equals("implicit");
          }
        }
      }
    }
    implicit = new int[files.size()];
    int count = 0;
    for (Map.Entry<RegisterFile, Integer> each : files.entrySet()) {
      implicit[count++] = StepMaker.whole(each.getKey(), Effects.IMPLICIT) | each.getValue();
    }
  }

  private static int flags(Usage usage) {
    return (usage.reads() ? Effects.READS : 0) | (usage.writes() ? Effects.WRITES : 0);
  }

  private static int changed(int flags, String kind) {
    return switch (kind) {
      case "reads" -> flags | Effects.READS;
      case "writes" -> flags | Effects.WRITES;
      case "not-read" -> flags & ~Effects.READS;
      case "not-written" -> flags & ~Effects.WRITES;
      default -> flags;
    };
  }

  /** Tells apart LLVM's opcodes, of which a form may hold several. */
  static long opcode(Instruction instruction) {
    Form form = instruction.form();
    long key = 0;
    if (form.is(Trait.BUFFER)) {
      for (String modifier : BUFFER_VARIANTS) {
        key = key << 1 | instruction.modifier(modifier).orElse(0);
      }
    } else if (form.is(Trait.MATRIX)) {
      List<Operand> operands = instruction.operands();
      key = operands.get(0) instanceof Register d && d.file() == RegisterFile.AGPR ? 1 : 0;
      for (Operand source : operands.subList(1, 3)) {
        key = key << Byte.SIZE | (source instanceof Register register ? register.width() : 0);
      }
    }
    return key << Integer.SIZE | form.index();
  }

  /**
   * Adds an instruction's accesses, and returns a bit for each of its operands that is a register.
   *
   * @param seen a bit for each operand to look at
   */
  int describe(Instruction instruction, int seen, StepMaker out) {
    int registers = 0;
    List<Operand> operands = instruction.operands();
    for (int i = 0; i < flags.length; i++) {
      if ((seen >>> i & 1) == 0) {
        continue;
      }
      Operand operand = operands.get(i);
      operand = operand instanceof Modified modified ? modified.base() : operand;
      if (operand instanceof Register register && !isConstant(register.file())) {
        if (!register.file().isReadOnly()) {
          Register named = hasHalves ? register : register.slice(0, register.width());
          out.note(
              (isWhole[i] ? StepMaker.whole(named.file(), i) : Effects.of(named, i)) | flags[i]);
        }
      } else if (operand instanceof RegisterList list) {
        for (Register register : list.registers()) {
          out.note(Effects.of(register, i) | flags[i]);
        }
      } else if (!(operand instanceof Off)) {
        continue;
      }
      registers |= 1 << i;
    }
    for (int access : implicit) {
      out.note(access);
    }
    return registers;
  }

  private static boolean isConstant(RegisterFile file) {
    return file.compareTo(RegisterFile.SHARED_BASE) >= 0
        && file.compareTo(RegisterFile.PRIVATE_LIMIT) <= 0;
  }
}
