package org.gfxisa.kernel.waits;

import java.util.Arrays;
import org.gfxisa.Instruction;
import org.gfxisa.RegisterFile;
import org.gfxisa.Symbolic;
import org.gfxisa.Trait;
import org.gfxisa.kernel.effects.EffectList;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.effects.Variants;
import org.gfxisa.kernel.facts.Decisions;
import org.gfxisa.kernel.facts.Subject;
import org.gfxisa.spi.FormBits;

/** Finds the role and the effects of a target's instructions. Safe to share between threads. */
final class Roles {
  private static final int UNTRACKED =
      Effects.bit(RegisterFile.MODE) | Effects.bit(RegisterFile.SCC);

  final Variants<Reading> readings;

  private final Tables tables;
  private final Decisions<Role> known;

  Roles(Tables tables) {
    this.tables = tables;
    readings = new Variants<>(tables.target);
    known = new Decisions<>(tables.target);
  }

  /** The effects that the rules speak of. */
  static int[] effectsOf(Instruction instruction) {
    int[] effects = EffectList.of(instruction);
    int size = 0;
    for (int effect : effects) {
      // Nearly every vector instruction reads EXEC, so a rule names the instruction instead.
      boolean isLaneMask =
          Effects.isIn(effect, RegisterFile.EXEC)
              && (effect & Effects.WRITES) == 0
              && instruction.is(Trait.VALU);
      boolean isUntracked = isLaneMask || (UNTRACKED >>> Effects.file(effect) & 1) != 0;
      if (!isUntracked || Effects.operand(effect) != Effects.IMPLICIT) {
        effects[size++] = effect;
      }
    }
    int operand = hardwareOperand(instruction);
    if (operand >= 0 && instruction.operands().get(operand) instanceof Symbolic register) {
      effects = Arrays.copyOf(effects, size + 1);
      effects[size++] = Effects.ofHardwareRegister(register.field("id").orElse(0));
    }
    return Arrays.copyOf(effects, size);
  }

  /** Which operand names a hardware register; -1 if none does. */
  private static int hardwareOperand(Instruction instruction) {
    String mnemonic = instruction.is(Trait.SIDE_EFFECTS) ? instruction.opcode().mnemonic() : "";
    return mnemonic.startsWith("s_setreg") ? 0 : mnemonic.startsWith("s_getreg") ? 1 : -1;
  }

  /** Finds an instruction's role the long way, and makes the short way know it. */
  Role of(Instruction instruction, int[] effects) {
    Role role = known.find(instruction, effects);
    if (role == null) {
      Subject subject = new Subject(tables.memory, instruction, effects);
      role = new Role(tables, subject);
      known.add(subject, role);
    }
    long bits = EffectList.bitsOf(instruction);
    Reading reading = readings.find(instruction.form().index(), bits);
    if (reading == null) {
      int operand = hardwareOperand(instruction);
      long named = operand < 0 ? 0 : ((FormBits) instruction.form()).operandBits(operand);
      reading = new Reading(instruction, effects, role, role.relevantBits | named);
      readings.add(reading, bits);
    }
    if (reading.isQuick) {
      reading.learn(bits, effects);
      reading.learn(effects, role);
    }
    return role;
  }
}
