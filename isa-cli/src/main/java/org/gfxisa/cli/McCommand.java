package org.gfxisa.cli;

import java.io.IOException;
import java.util.List;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.HexDump;
import org.gfxisa.kernel.source.SourceFile;

/** {@code gfxisa mc}, which stands in for llvm-mc. */
final class McCommand extends Command {
  private final TargetOptions targets = new TargetOptions(options);
  private final Setting<Boolean> disassemble =
      options.flag(
          "disassemble", "Read bytes, such as 0x00,0x00,0x81,0xbf, and print instructions.");
  private final Setting<Boolean> assemble =
      options.flag("assemble", "Read source text. This is the default.");
  private final Setting<Boolean> hex =
      options.flag("hex", "With -disassemble: read bare hexadecimal digits, such as 000081bf.");
  private final Setting<Boolean> showEncoding =
      options.flag("show-encoding", "Print each instruction's bytes.");
  private final Setting<String> fileType =
      options.text(
          "filetype", "TYPE", "asm", "asm, obj or null. Default: asm.", "asm", "obj", "null");
  private final Setting<String> output = options.output();
  private final SourceOptions sources = new SourceOptions(options);
  private final Setting<Long> objectVersion = SourceOptions.version(options);
  private final Setting<List<String>> files =
      options.arguments("FILE", 1, "The input. Default: standard input.");

  McCommand() {
    super(
        "Assemble or disassemble, as llvm-mc does.",
        "echo 'v_add_f32 v0, v1, v2' | gfxisa mc -mcpu=gfx942 -show-encoding",
        "echo '0x01,0x05,0x00,0x02' | gfxisa mc -mcpu=gfx942 -disassemble",
        "gfxisa mc -mcpu=gfx942 -filetype=obj -I include kernel.s -o kernel.o");
  }

  @Override
  int run(Console console) throws IOException {
    String type = fileType.get();
    if (disassemble.get() && (assemble.get() || !type.equals("asm"))) {
      throw new UsageException(
          "-disassemble prints text, so it cannot go with -assemble or -filetype");
    }
    if (disassemble.get()) {
      HexDump dump =
          new HexDump(targets.target(), console)
              .showEncoding(showEncoding.get())
              .bareHex(hex.get());
      try (Output out = console.create(output.get())) {
        dump.disassemble(console.source(Console.inputOf(files)), out);
        out.commit();
      }
      return DONE;
    }
    Primer.start(true, null);
    Assembler assembler =
        sources.assembler(targets, console).codeObjectVersion(objectVersion.get().intValue());

    SourceFile file = console.source(Console.inputOf(files));
    if (type.equals("asm")) {
      try (Output out = console.create(output.get())) {
        assembler.print(file, out, showEncoding.get());
        out.commit();
      }
    } else {
      byte[] object = assembler.assemble(file);
      if (type.equals("obj")) {
        console.write(output.get(), object);
      }
    }
    return DONE;
  }
}
