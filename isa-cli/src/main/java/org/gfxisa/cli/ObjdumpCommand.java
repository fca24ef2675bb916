package org.gfxisa.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gfxisa.IsaException;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.object.Disassembler;
import org.gfxisa.kernel.object.Kernel;

/** {@code gfxisa objdump}, which stands in for llvm-objdump. */
final class ObjdumpCommand extends Command {
  private final Setting<Boolean> code =
      options.flag("disassemble d", "Disassemble the sections of code.");
  private final Setting<Boolean> all =
      options.flag("disassemble-all D", "Disassemble all sections.");
  private final Setting<List<String>> symbols =
      options.repeated("disassemble-symbols", "NAMES", "Disassemble only these symbols.");
  private final Setting<List<String>> sections =
      options.repeated("section j", "NAME", "Show only this section.");
  private final Setting<Boolean> relocations =
      options.flag("reloc r", "Show relocations among the instructions.");
  private final Setting<Boolean> zeros =
      options.flag("disassemble-zeroes z", "Do not skip runs of zeros.");
  private final Setting<Boolean> headers =
      options.flag("section-headers headers h", "Show the table of sections.");
  private final Setting<Boolean> symbolTable = options.flag("syms t", "Show the table of symbols.");
  private final Setting<Boolean> dynamicSymbols =
      options.flag("dynamic-syms T", "Show the symbols that the loader sees.");
  private final Setting<Boolean> sourceForm =
      options.flag(
          "source-form", "Write a file that 'gfxisa build' turns back into the same kernels.");
  private final Setting<Boolean> list =
      options.flag("list", "Name each code object and its kernels.");
  private final TargetOptions targets = new TargetOptions(options);
  private final ObjectChoice objects = new ObjectChoice(options, targets);
  private final Setting<String> output = options.output();
  private final Setting<List<String>> files =
      options.arguments(
          "FILE",
          Integer.MAX_VALUE,
          "Code objects, or offload bundles and host libraries, in which -mcpu chooses.");

  private final Disassembler disassembler = new Disassembler();
  private final Set<String> found = new HashSet<>();

  ObjdumpCommand() {
    super(
        "Disassemble code objects, as llvm-objdump does.",
        "gfxisa objdump -d kernel.hsaco",
        "gfxisa objdump -h -t kernel.hsaco",
        "gfxisa objdump --list --mcpu=gfx90a librocsparse.so",
        "gfxisa objdump --source-form kernel.hsaco -o kernel.s");
    options.allowClusters();
    options.flag("no-show-raw-insn", "Has no effect, as in llvm-objdump on these processors.");
  }

  @Override
  int run(Console console) throws IOException {
    boolean disassembles = code.get() || all.get() || symbols.isGiven();
    boolean tabulates = headers.get() || symbolTable.get() || dynamicSymbols.get();
    if (!disassembles && !tabulates && !sourceForm.get() && !list.get()) {
      throw new UsageException(
          "give one of -d, -D, --disassemble-symbols, -h, -t, -T, --source-form and --list");
    }
    if (files.get().isEmpty()) {
      throw new UsageException("name a file, or - for standard input");
    }
    if (sourceForm.get()
        && (list.get() || symbols.isGiven() || sections.isGiven() || files.get().size() > 1)) {
      throw new UsageException("--source-form writes one whole code object");
    }
    if (tabulates && (sourceForm.get() || list.get())) {
      throw new UsageException("-h, -t and -T do not go with --source-form or --list");
    }
    if (tabulates && !disassembles && relocations.get()) {
      throw new UsageException("-r shows relocations among the instructions, so it needs -d or -D");
    }
    disassembler.showCode(disassembles).showSectionHeaders(headers.get());
    disassembler.showSymbolTable(symbolTable.get()).showDynamicSymbols(dynamicSymbols.get());
    disassembler.allSections(all.get()).sections(sections.get()).symbols(symbols.items());
    disassembler.showRelocations(relocations.get()).showZeros(zeros.get());
    int status = DONE;
    try (Output out = console.create(output.get())) {
      for (String file : files.get()) {
        status |= file(file, console, out);
      }
      if (status == DONE) {
        out.commit();
      }
    }
    List<String> chosen = new ArrayList<>(symbols.items());
    chosen.addAll(sections.get());
    for (String name : chosen) {
      if (status == DONE && !found.contains(name)) {
        console.warn("no input has '" + name + "'");
      }
    }
    return status;
  }

  /** Goes on after a bad file or a bad code object, as llvm-objdump does. */
  private int file(String file, Console console, Output out) throws IOException {
    String name = Console.nameOf(file);
    List<ObjectChoice.Item> items;
    try {
      items = objects.choose(name, console.bundles(file), console);
    } catch (IsaException e) {
      return fail(name + ": " + e.getMessage(), console, out);
    } catch (IOException e) {
      return fail(Console.describe(e), console, out);
    }
    if (sourceForm.get() && items.size() > 1) {
      throw new UsageException(
          "this file has several code objects: choose one with --entry, by its number in --list");
    }
    int status = DONE;
    for (ObjectChoice.Item item : items) {
      try {
        object(objects.open(item, sourceForm.get()), item.name(), out);
      } catch (IsaException e) {
        status = fail(item.name() + ": " + e.getMessage(), console, out);
      }
    }
    return status;
  }

  private static int fail(String message, Console console, Output out) throws IOException {
    out.flush();
    return console.fail(message);
  }

  private void object(CodeObject object, String name, Output out) throws IOException {
    if (sourceForm.get()) {
      Disassembler.printSource(object, out);
    } else if (list.get()) {
      StringBuilder text =
          new StringBuilder(
              name + ": " + object.target().id() + ", version " + object.version() + "\n");
      for (Kernel kernel : object.kernels()) {
        text.append('\t')
            .append(kernel.name())
            .append('\t')
            .append(kernel.code().remaining())
            .append(" bytes\n");
      }
      out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    } else {
      found.addAll(disassembler.print(object, name, out));
    }
  }
}
