package org.gfxisa.kernel.source;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.elf.Machine;
import org.gfxisa.kernel.elf.Section;
import org.gfxisa.kernel.object.RegisterCount;
import org.gfxisa.syntax.Expression;
import org.jspecify.annotations.Nullable;

/** The symbols that the assembler defines: the processor's version, and the registers so far. */
final class Predefined {
  /** Not in LLVM. Assigning to it changes the wave size, for files with kernels of both sizes. */
  static final String WAVE_SIZE = ".gfxisa.wavefront_size";

  private static final int MOST_HELD = 6 << 20;
  private static final String VGPRS = ".amdgcn.next_free_vgpr";
  private static final String SGPRS = ".amdgcn.next_free_sgpr";
  private static final String[] VERSIONS = {
    ".amdgcn.gfx_generation_number", ".amdgcn.gfx_generation_minor",
        ".amdgcn.gfx_generation_stepping",
    ".option.machine_version_major", ".option.machine_version_minor",
        ".option.machine_version_stepping",
  };

  /** Instructions that follow each other and are not counted yet. */
  private static final class Run {
    final Target target;
    final Section section;
    final int start;
    int end;

    Run(Target target, Section section, int start) {
      this.target = target;
      this.section = section;
      this.start = start;
    }
  }

  private final Assembly assembly;
  private final List<Run> runs = new ArrayList<>();
  private @Nullable Run last;

  /** The instructions that are not counted yet, if their own section does not keep them. */
  private Section held = new Section("", Elf.SHT_PROGBITS, 0);

  Predefined(Assembly assembly) {
    this.assembly = assembly;
  }

  void define(Target target, boolean forHsa) {
    Machine machine = Machine.of(target);
    // Files tell the system by whether the second three names are defined.
    for (int i = 0; i < (forHsa ? 3 : VERSIONS.length); i++) {
      set(VERSIONS[i], machine.isaVersion(i % 3));
    }
    set(VGPRS, 0);
    set(SGPRS, 0);
    set(WAVE_SIZE, target.waveSize());
  }

  private void set(String name, long value) {
    assembly.scope.assign(name, new Expression.Constant(value)).isInternal = true;
  }

  /** Notes an instruction. Few files ask for the counts, so they are worked out only on demand. */
  void instruction(Target target, Section section, int start, int end) {
    Run run = last;
    if (run == null || run.end != start || !run.section.equals(section)) {
      last = run = new Run(target, section, start);
      runs.add(run);
    }
    run.end = end;
  }

  /** Notes an instruction whose bytes are nowhere else. */
  void hold(Target target, Instruction instruction) {
    if (held.size() > MOST_HELD) {
      beforeUse(VGPRS);
      held = new Section("", Elf.SHT_PROGBITS, 0);
    }
    int start = (int) held.grow(instruction.size());
    instruction(target, held, start, target.encoder().encode(instruction, held.bytes(), start));
  }

  /** Brings a symbol up to date before it is read or assigned. */
  void beforeUse(String name) {
    if (last != null && (name.equals(VGPRS) || name.equals(SGPRS) || name.equals(WAVE_SIZE))) {
      for (Run run : runs) {
        ByteBuffer code = ByteBuffer.wrap(run.section.bytes(), run.start, run.end - run.start);
        RegisterCount count = RegisterCount.of(run.target.decoder().cursor(code));
        raise(VGPRS, count.vgprs());
        raise(SGPRS, count.sgprs());
      }
      runs.clear();
      last = null;
    }
  }

  private void raise(String name, int count) {
    if (assembly.scope.get(name).assigned instanceof Expression.Constant old
        && old.value() < count) {
      set(name, count);
    }
  }
}
