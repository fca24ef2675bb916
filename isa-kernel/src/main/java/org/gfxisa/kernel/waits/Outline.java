package org.gfxisa.kernel.waits;

import java.util.List;
import org.gfxisa.Form;
import org.gfxisa.RegisterFile;
import org.gfxisa.Slot;
import org.gfxisa.Trait;
import org.gfxisa.Usage;
import org.gfxisa.kernel.effects.Effects;
import org.gfxisa.kernel.facts.Subject;
import org.gfxisa.spi.FormBits;

/**
 * What the instructions of one form may do to registers, while their {@link Role} is worked out.
 */
final class Outline {
  final Subject subject;
  final List<Slot> slots;
  final int[] slotFiles;
  final int[] slotAccess;

  Outline(Subject subject) {
    this.subject = subject;
    Form form = subject.instruction.form();
    slots = subject.slots;
    slotFiles = new int[slots.size()];
    slotAccess = new int[slots.size()];
    for (int i = 0; i < slots.size(); i++) {
      for (RegisterFile file : ((FormBits) form).possibleFiles(i)) {
        slotFiles[i] |= Effects.bit(file);
      }
      Usage usage = slots.get(i).usage();
      // Modifiers can make a write partial, and can make an atomic return a value.
      slotAccess[i] =
          (usage.reads() ? Effects.READS : 0)
              | (usage.writes() || !form.is(Trait.VALU) ? Effects.WRITES | Effects.PARTIAL : 0);
    }
  }
}
