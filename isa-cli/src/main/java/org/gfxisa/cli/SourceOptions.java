package org.gfxisa.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gfxisa.SyntaxException;
import org.gfxisa.Target;
import org.gfxisa.kernel.object.CodeObjectWriter;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.Includes;
import org.gfxisa.syntax.ExpressionParser;
import org.gfxisa.syntax.Scanner;
import org.gfxisa.syntax.Symbols;

/** {@code -I} and {@code --defsym}, for the commands that read source files. */
final class SourceOptions {
  private final Setting<List<String>> folders;
  private final Setting<List<String>> symbols;

  SourceOptions(Options options) {
    folders = options.repeated("I", "DIR", "A folder to search for included files.");
    symbols = options.repeated("defsym", "NAME=VALUE", "Define a symbol as an integer.");
  }

  /** An assembler for the target of the command line or, if it names none, of the file. */
  Assembler assembler(TargetOptions targets, Console console) {
    Target target = targets.find();
    Assembler assembler =
        target == null
            ? new Assembler().adjustTarget(targets::withAttributes)
            : new Assembler(target);
    String triple = targets.triple("");
    if (!triple.isEmpty()) {
      assembler.triple(triple);
    }
    List<Path> paths = new ArrayList<>();
    for (String folder : folders.get()) {
      paths.add(Path.of(folder));
    }
    for (String definition : symbols.get()) {
      int equals = definition.indexOf('=');
      Scanner value = new Scanner(definition.substring(equals + 1));
      try {
        assembler.define(
            definition.substring(0, Math.max(equals, 0)),
            ExpressionParser.constant(value, Symbols.NONE));
      } catch (SyntaxException _) {
        equals = -1;
      }
      if (equals < 1 || !value.atEnd()) {
        throw UsageException.takes("--defsym", "NAME=INTEGER", definition);
      }
    }
    return assembler
        .includes(Includes.anywhere(paths))
        .parallel(true)
        .cuMode(targets.hasCuMode())
        .onWarning(console);
  }

  /** The option for the version of a code object. */
  static Setting<Long> version(Options options) {
    return options.number(
        "amdhsa-code-object-version mcode-object-version",
        CodeObjectWriter.LATEST_VERSION,
        4,
        CodeObjectWriter.LATEST_VERSION,
        "4, 5 or 6, for a file that names none. Default: 6.");
  }
}
