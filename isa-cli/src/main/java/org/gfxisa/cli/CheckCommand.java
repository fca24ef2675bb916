package org.gfxisa.cli;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.gfxisa.IsaException;
import org.gfxisa.kernel.object.Bundle;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.Diagnostic;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.waits.ObjectWaits;
import org.gfxisa.kernel.waits.RuleSet;
import org.gfxisa.kernel.waits.SourceWaits;

/** {@code gfxisa check}, which finds missing waits. */
final class CheckCommand extends Command {
  private static final int LONGEST_MAGIC = 32;

  private final TargetOptions targets = new TargetOptions(options);
  private final ObjectChoice objects = new ObjectChoice(options, targets);
  private final Setting<Boolean> json = options.flag("json", "Write the findings as JSON.");
  private final Setting<Boolean> fix =
      options.flag("fix", "Write the source file with the waits added.");
  private final Setting<String> output =
      options.text("o", "FILE", "-", "Where --fix or --json writes. Default: standard output.");
  private final Setting<List<String>> ignored =
      options.repeated("ignore", "RULES", "Leave out rules, by the names in the findings.");
  private final Setting<List<String>> enabled =
      options.repeated(
          "enable",
          "RULES",
          "Add rules that are off. 'barrier' wants LDS finished at each barrier.");
  private final SourceOptions sources = new SourceOptions(options);
  private final Setting<List<String>> files =
      options.arguments(
          "FILE",
          Integer.MAX_VALUE,
          "Source files, code objects or bundles. Default: standard input.");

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
    Primer.start(false, targets);
    RuleSet rules =
        RuleSet.STANDARD
            .with(enabled.items().toArray(new String[0]))
            .without(ignored.items().toArray(new String[0]));
    if (fix.get()) {
      return fix(Console.inputOf(files), rules, console);
    }
    FindingReport report =
        new FindingReport(Diagnostic.Severity.ERROR, json.get() ? null : console);
    boolean failed = false;
    for (String file : files.get().isEmpty() ? List.of("-") : files.get()) {
      failed |= !tryCheck(file, rules, report, console);
    }
    if (json.get() && !failed) {
      try (Output out = console.create(output.get())) {
        FindingJson.write(report.items(), out.text());
        out.commit();
      } catch (Sink.ClosedException _) {
        // The status still has to tell whether there are findings.
      }
    }
    return failed || !report.isEmpty() ? BAD_INPUT : DONE;
  }

  @Override
  boolean mayReplaceInput() {
    return fix.get();
  }

  private int fix(String file, RuleSet rules, Console console) throws IOException {
    SourceFile source = console.lastingSource(file);
    try (InputStream in = source.open()) {
      if (Bundle.isBinary(ByteBuffer.wrap(in.readNBytes(LONGEST_MAGIC)))) {
        throw new UsageException(
            "--fix takes source text; 'gfxisa objdump --source-form' makes that of a code object");
      }
    }
    // The file is assembled more than once, and would repeat its warnings.
    Assembler assembler = sources.assembler(targets, console).onWarning(Console.SILENCE);
    SourceFile fixed = SourceWaits.fix(assembler, source, rules);
    try (InputStream in = fixed.open();
        Output out = console.create(output.get())) {
      in.transferTo(out);
      out.commit();
    }
    return DONE;
  }

  /** A file that cannot be checked does not hide the findings of the others. */
  private boolean tryCheck(String file, RuleSet rules, FindingReport report, Console console) {
    try {
      check(file, rules, report, console);
      return true;
    } catch (SourceException e) {
      console.report(String.valueOf(e.getMessage()));
    } catch (IsaException e) {
      console.fail(Console.nameOf(file) + ": " + e.getMessage());
    } catch (IOException e) {
      console.fail(Console.describe(e));
    }
    return false;
  }

  private void check(String file, RuleSet rules, FindingReport report, Console console)
      throws IOException {
    String name = Console.nameOf(file);
    try (InputStream in = new BufferedInputStream(console.open(file))) {
      in.mark(LONGEST_MAGIC);
      boolean isBinary = Bundle.isBinary(ByteBuffer.wrap(in.readNBytes(LONGEST_MAGIC)));
      in.reset();
      if (!isBinary) {
        SourceFile source = Console.isFile(file) ? console.source(file) : SourceFile.of(name, in);
        SourceWaits.check(sources.assembler(targets, console), source, rules, report);
        return;
      }
      List<Bundle> bundles =
          Console.isFile(file)
              ? console.bundles(file)
              : Bundle.of(ByteBuffer.wrap(in.readAllBytes()));
      for (ObjectChoice.Item item : objects.choose(name, bundles, console)) {
        report.add(item.name(), ObjectWaits.check(objects.open(item, true), rules));
      }
    }
  }
}
