package org.gfxisa.bench.stress;

import java.io.ByteArrayInputStream;
import java.util.List;
import org.gfxisa.IsaException;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceFile;

/** What the fuzzers share. */
final class FuzzTargets {
  /** For each generation, the processors whose instruction sets differ most. */
  static final List<Target> ALL =
      List.of("gfx900", "gfx950", "gfx1010", "gfx1030", "gfx1151", "gfx1201").stream()
          .filter(Targets.names()::contains)
          .map(Targets::get)
          .toList();

  private FuzzTargets() {}

  /** Runs an action for which an {@link IsaException} is as good as a result. */
  static void mayRefuse(Runnable action) {
    try {
      action.run();
    } catch (IsaException refused) {
      if (refused.getMessage() == null) {
        throw new AssertionError("a refusal gives no reason", refused);
      }
    }
  }

  /** With low limits, no input may take long or fill the heap. */
  static Assembler limited(Assembler assembler) {
    return assembler.maxOutput(1 << 17).maxExpansion(1 << 13);
  }

  static SourceFile file(byte[] text) {
    return SourceFile.of("fuzz.s", new ByteArrayInputStream(text));
  }
}
