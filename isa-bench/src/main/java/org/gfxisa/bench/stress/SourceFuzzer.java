package org.gfxisa.bench.stress;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import org.gfxisa.Target;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.HexDump;
import org.gfxisa.kernel.source.Listing;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.source.SourceInstruction;
import org.gfxisa.kernel.waits.RuleSet;
import org.gfxisa.kernel.waits.SourceWaits;

/**
 * Jazzer's entry point for a source file with its metadata, or a hex dump. The first byte picks the
 * target, and what is done. The file may include itself, under any name.
 */
public final class SourceFuzzer {
  private SourceFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0) {
      return;
    }
    int choice = input[0] & 7;
    byte[] text = Arrays.copyOfRange(input, 1, input.length);
    SourceFile file = FuzzTargets.file(text);
    Target target = FuzzTargets.ALL.get(choice % FuzzTargets.ALL.size());
    Assembler assembler =
        FuzzTargets.limited(
                choice < FuzzTargets.ALL.size() ? new Assembler(target) : new Assembler())
            .includes((name, from) -> Optional.of(FuzzTargets.file(text)))
            .onWarning(SourceFuzzer::show);
    OutputStream nowhere = OutputStream.nullOutputStream();
    FuzzTargets.mayRefuse(() -> {
      switch (input[0] >> 3 & 7) {
        case 0 ->
            new HexDump(target, SourceFuzzer::show).showEncoding(true).disassemble(file, nowhere);
        case 1 -> new HexDump(target, SourceFuzzer::show).bareHex(true).disassemble(file, nowhere);
        case 2 -> assembler.print(file, nowhere, true);
        case 3 -> use(assembler.list(file));
        case 4 -> SourceWaits.fix(assembler, "fuzz.s", text, RuleSet.STANDARD);
        case 5 -> ObjectFuzzer.use(CodeObject.of(assembler.assemble(file)));
        case 6 -> ObjectFuzzer.use(CodeObject.of(assembler.build(file)));
        default -> assembler.build(file);
      }
    });
  }

  private static void use(Listing listing) {
    for (SourceInstruction each : listing.instructions()) {
      if (each.text(listing.target()).isEmpty() || each.location().column() < 1) {
        throw new AssertionError(each + " has no text or no place");
      }
    }
    SourceWaits.check(listing, RuleSet.STANDARD);
  }

  private static void show(Diagnostic warning) {
    if (!warning.toString().startsWith(warning.location().toString())) {
      throw new AssertionError("a warning does not start with its place: " + warning);
    }
  }
}
