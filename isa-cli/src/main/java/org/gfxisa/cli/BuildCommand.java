package org.gfxisa.cli;

import java.io.IOException;
import java.util.List;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceFile;

/** {@code gfxisa build}, which stands in for llvm-mc and then {@code ld.lld -shared}. */
final class BuildCommand extends Command {
  private final TargetOptions targets = new TargetOptions(options);
  private final Setting<String> output =
      options.text("o", "FILE", "", "The output. Default: the input's name with .hsaco.");
  private final SourceOptions sources = new SourceOptions(options);
  private final Setting<Long> objectVersion = SourceOptions.version(options);
  private final Setting<List<String>> files =
      options.arguments("FILE", 1, "The source file. Default: standard input.");

  BuildCommand() {
    super(
        "Assemble and link a source file into a loadable code object.",
        "gfxisa build kernel.s -o kernel.hsaco",
        "gfxisa build -mcpu=gfx1100 -mattr=+wavefrontsize64 --defsym TILE=32 kernel.s");
  }

  @Override
  int run(Console console) throws IOException {
    String destination = output.isGiven() ? output.get() : besideInput();
    Primer.start(true, targets);
    Assembler assembler =
        sources.assembler(targets, console).codeObjectVersion(objectVersion.get().intValue());
    SourceFile source = console.lastingSource(Console.inputOf(files));
    byte[] built = assembler.build(source);
    console.write(destination, built);
    FindingReport.warn(built, assembler, source, console);
    return DONE;
  }

  private String besideInput() {
    String input = Console.inputOf(files);
    if (input.equals("-")) {
      throw new UsageException("-o is missing");
    }
    int dot = Math.max(input.lastIndexOf('.'), 0);
    boolean isSource = List.of(".s", ".S", ".asm").contains(input.substring(dot));
    return (isSource ? input.substring(0, dot) : input) + ".hsaco";
  }
}
