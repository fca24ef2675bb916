package org.gfxisa.cli;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.gfxisa.Target;
import org.gfxisa.kernel.object.Bundle;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.object.ObjectException;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.waits.ObjectWaits;
import org.gfxisa.kernel.waits.RuleSet;
import org.gfxisa.kernel.waits.SourceWaits;
import org.jspecify.annotations.Nullable;

/** {@code gfxisa check}, which finds missing waits. */
final class CheckCommand extends Command {
  private static final int LONGEST_MAGIC = 32;

  private final TargetOptions targets = new TargetOptions(this);
  private final Setting<Boolean> json = flag("json", "Write the findings as JSON.");
  private final Setting<Boolean> fix = flag("fix", "Write the source file with the waits added.");
  private final Setting<String> output =
      option("o", "FILE", "-", "Where --fix or --json writes. Default: standard output.");
  private final Setting<List<String>> ignored =
      repeated("ignore", "RULES", "Leave out rules, by the names in the findings.");
  private final Setting<List<String>> enabled =
      repeated(
          "enable",
          "RULES",
          "Add rules that are off. 'barrier' wants LDS finished at each barrier.");
  private final SourceOptions sources = new SourceOptions(this);
  private final Setting<List<String>> files =
      arguments("FILE", "0..*", "Source files, code objects or bundles. Default: standard input.");

  CheckCommand() {
    super(
        "Find the s_waitcnt, s_nop and other waits that code lacks. Exits 1 if there are any.",
        "gfxisa check -mcpu=gfx942 kernel.s",
        "gfxisa check -mcpu=gfx942 --fix kernel.s -o safe.s",
        "gfxisa check --json kernel.hsaco");
  }

  @Override
  int run(Console console) throws IOException {
    if (fix.get() && (json.get() || files.get().size() > 1)) {
      throw new UsageException("--fix takes one source file, and no --json");
    }
    if (output.isGiven() && !fix.get() && !json.get()) {
      throw new UsageException("-o needs --fix or --json");
    }
    RuleSet rules =
        RuleSet.STANDARD
            .with(enabled.items().toArray(new String[0]))
            .without(ignored.items().toArray(new String[0]));
    if (fix.get()) {
      return fix(Console.inputOf(files), rules, console);
    }
    FindingReport report = new FindingReport();
    for (String file : files.get().isEmpty() ? List.of("-") : files.get()) {
      check(file, rules, report, console);
    }
    if (json.get()) {
      console.write(output.get(), report.toJson());
    } else {
      report.print(Diagnostic.Severity.ERROR, console);
    }
    return report.isEmpty() ? DONE : BAD_INPUT;
  }

  private int fix(String file, RuleSet rules, Console console) throws IOException {
    byte[] source;
    try (InputStream in = console.open(file)) {
      source = in.readAllBytes();
    }
    if (Bundle.isBinary(ByteBuffer.wrap(source))) {
      throw new UsageException(
          "--fix takes source text; 'gfxisa objdump --source-form' makes that of a code object");
    }
    // The file is assembled more than once, and would repeat its warnings.
    Assembler assembler = sources.assembler(targets, console).onWarning(warning -> {});
    console.write(output.get(), SourceWaits.fix(assembler, Console.nameOf(file), source, rules));
    return DONE;
  }

  private void check(String file, RuleSet rules, FindingReport report, Console console)
      throws IOException {
    String name = Console.nameOf(file);
    try (InputStream in = new BufferedInputStream(console.open(file))) {
      in.mark(LONGEST_MAGIC);
      boolean isBinary = Bundle.isBinary(ByteBuffer.wrap(in.readNBytes(LONGEST_MAGIC)));
      in.reset();
      if (!isBinary) {
        report.add(
            SourceWaits.check(
                sources.assembler(targets, console).list(SourceFile.of(name, in)), rules));
        return;
      }
      boolean isMapped = !file.equals("-") && Files.isRegularFile(Path.of(file));
      checkObjects(
          isMapped ? console.bundles(file) : Bundle.of(ByteBuffer.wrap(in.readAllBytes())),
          name,
          rules,
          report);
    }
  }

  /** An object knows whether XNACK is off, which a bare -mcpu for its processor does not undo. */
  private CodeObject retarget(CodeObject object, @Nullable Target chosen) {
    boolean keepsOwn = chosen == null || chosen.id().toString().equals(object.target().name());
    return object.withTarget(
        keepsOwn ? targets.withAttributes(object.target()) : Objects.requireNonNull(chosen));
  }

  private void checkObjects(
      List<Bundle> bundles, String file, RuleSet rules, FindingReport report) {
    Target chosen = targets.find();
    boolean checked = false;
    for (Bundle bundle : bundles) {
      for (Bundle.Entry entry : bundle.entries()) {
        boolean alone = entry.id().isEmpty();
        if (alone || ObjdumpCommand.suits(entry.targetId(), chosen)) {
          CodeObject object = retarget(entry.codeObject(), alone ? chosen : null);
          report.add(
              alone ? file : file + "(" + entry.id() + ")", ObjectWaits.check(object, rules));
          checked = true;
        }
      }
    }
    if (!checked) {
      throw new ObjectException(
          file + " has no code for " + (chosen == null ? "an installed target" : chosen.name()));
    }
  }
}
