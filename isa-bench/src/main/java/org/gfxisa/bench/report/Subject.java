package org.gfxisa.bench.report;

import java.io.IOException;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.bench.Workload;

/**
 * A target, and the code to time it on.
 *
 * @param file raw machine code; empty for generated code
 */
record Subject(Target target, String file) {
  /** Reads {@code gfx942} or {@code gfx942=code.bin}. */
  static Subject parse(String text) {
    String[] parts = text.split("=", 2);
    return new Subject(Targets.get(parts[0]), parts.length > 1 ? parts[1] : "");
  }

  List<Instruction> code(int count) throws IOException {
    return Workload.of(target, file, count);
  }

  @Override
  public String toString() {
    return target.name() + (file.isEmpty() ? " (generated code)" : " (code from a file)");
  }
}
