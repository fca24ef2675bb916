package org.gfxisa.bench.report;

import static java.lang.Double.NaN;
import static org.gfxisa.bench.report.Programs.GFXISA;
import static org.gfxisa.bench.report.Programs.command;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gfxisa.bench.report.Programs.Cost;
import org.gfxisa.matrix.MatrixCatalog;
import org.gfxisa.matrix.MatrixOperation;

/** Each command beside the LLVM tools that it stands in for, as whole processes. */
final class CommandReport {
  /**
   * @param theirs the commands that LLVM needs, one after the other; none if it cannot do the job
   */
  private record Job(String title, List<String> ours, List<List<String>> theirs) {
    Job {
      theirs = theirs.stream().allMatch(c -> Programs.isInstalled(c.get(0))) ? theirs : List.of();
    }
  }

  private static final double MEGABYTE = 1 << 20;

  private CommandReport() {}

  private static List<Job> jobs(Inputs inputs) {
    String cpu = inputs.cpu();
    List<String> flags = List.of("-triple=amdgcn-amd-amdhsa", cpu);
    Path object = inputs.folder().resolve("out.o");
    Path linked = inputs.folder().resolve("out.hsaco");
    Job assemble = both("mc", "-filetype=obj", flags, inputs.source(), "-o", object);
    List<List<String>> link = new ArrayList<>(assemble.theirs());
    link.add(command("ld.lld-22", "-shared", object, "-o", linked));
    // A hundred iterations of a large input would take llvm-mca many minutes, and even one of a
    // huge input takes it more memory than most machines have.
    String iterations = "-iterations=" + (inputs.size() < Inputs.LARGE ? 100 : 1);
    Job mca = both("mca", iterations, "-mtriple=amdgcn", cpu, inputs.lines());
    return List.of(
        both("mc", "-disassemble", flags, inputs.hex()),
        both("mc", "-show-encoding", flags, inputs.source()),
        assemble,
        new Job("`build`", command(GFXISA, "build", cpu, inputs.source(), "-o", linked), link),
        both("objdump", "-d", inputs.codeObject()),
        inputs.size() > Inputs.HUGE ? new Job(mca.title(), mca.ours(), List.of()) : mca,
        alone("`check`, on source", "check", cpu, inputs.source()),
        alone("`check`, on a code object", "check", inputs.codeObject()),
        alone("`check --fix`", "check", cpu, "--fix", inputs.unsafeSource()));
  }

  private static Job both(String tool, String mode, Object... arguments) {
    return new Job(
        "`" + tool + " " + mode + "`",
        command(GFXISA, tool, mode, command(arguments)),
        List.of(command("llvm-" + tool + "-22", mode, command(arguments))));
  }

  private static Job alone(String title, Object... arguments) {
    return new Job(title, command(GFXISA, command(arguments)), List.of());
  }

  static Table small(List<Inputs> sizes, Effort effort) throws IOException {
    Table table =
        new Table("Command", "Instructions", "gfxisa, ms", "Times an empty JVM", "LLVM, ms");
    for (Inputs inputs : sizes) {
      for (Job job : jobs(inputs)) {
        small(job, Table.count(inputs.size()), table, effort);
      }
    }
    List<Job> others = new ArrayList<>();
    for (Inputs inputs : sizes.stream().limit(1).toList()) {
      others.add(alone("`matrix`", "matrix", inputs.cpu()));
      for (MatrixOperation first :
          MatrixCatalog.of(inputs.target()).operations().stream().limit(1).toList()) {
        others.add(
            alone("`matrix NAME --layout`", "matrix", inputs.cpu(), first.mnemonic(), "--layout"));
      }
    }
    others.add(both("mc", "--help"));
    others.add(both("mc", "--version"));
    for (Job job : others) {
      small(job, "-", table, effort);
    }
    return table;
  }

  private static void small(Job job, String size, Table table, Effort effort) throws IOException {
    List<List<String>> commands = new ArrayList<>(List.of(job.ours(), StartReport.emptyJvm()));
    commands.addAll(job.theirs());
    double[] times = Programs.milliseconds(effort.shortRuns, commands);
    double theirs = job.theirs().isEmpty() ? NaN : 0;
    for (int i = 2; i < times.length; i++) {
      theirs += times[i];
    }
    table.row(
        job.title(),
        size,
        Table.number(times[0]),
        Table.ratio(times[0], times[1]),
        Table.number(theirs));
  }

  static Table large(List<Inputs> sizes, Effort effort) throws IOException {
    Table table =
        new Table(
            "Command",
            "Instructions",
            "gfxisa, ms",
            "On one core",
            "LLVM, ms",
            "Times as fast",
            "gfxisa's peak, MB",
            "LLVM's peak, MB");
    boolean canPin = Programs.isInstalled("taskset");
    Map<List<String>, Cost> llvm = new HashMap<>();
    for (Inputs inputs : sizes) {
      boolean isHuge = inputs.size() > Inputs.HUGE;
      for (Job job : jobs(inputs)) {
        List<Cost> runs = new ArrayList<>();
        try {
          while (runs.size() < (isHuge ? 1 : effort.longRuns)) {
            runs.add(Programs.cost(job.ours()));
          }
        } catch (IOException e) {
          // Some commands hold their input, and a small machine may lack the memory.
          System.err.println(e.getMessage());
          table.row(job.title(), Table.count(inputs.size()), "fails", "-", "-", "-", "-", "-");
          continue;
        }
        double ours = Quantiles.median().compute(runs.stream().map(Cost::milliseconds).toList());
        double pinned =
            canPin && !isHuge
                ? Programs.cost(command("taskset", "-c", "0", job.ours())).milliseconds()
                : NaN;
        Cost theirs = job.theirs().isEmpty() ? new Cost(NaN, NaN) : new Cost(0, 0);
        for (List<String> step : job.theirs()) {
          // Two jobs start with the same slow step.
          Cost cost = llvm.containsKey(step) ? llvm.get(step) : Programs.cost(step);
          llvm.put(step, cost);
          theirs = theirs.then(cost);
        }
        table.row(
            job.title(),
            Table.count(inputs.size()),
            Table.number(ours),
            Table.number(pinned),
            Table.number(theirs.milliseconds()),
            Table.ratio(theirs.milliseconds(), ours),
            Table.number(runs.get(0).peakBytes() / MEGABYTE),
            Table.number(theirs.peakBytes() / MEGABYTE));
      }
    }
    return table;
  }
}
