package org.gfxisa.bench.report;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs from the root of a checkout that is built; {@code isa-bench/run} sees to both. */
@CommandLine.Command(
    name = "isa-bench/run",
    description =
        "Runs every benchmark, beside LLVM 22 where it is installed. Prints the tables and, unless"
            + " --quick, --sizes or a target is given, puts them into docs/performance.md.",
    footer = "Example: isa-bench/run --only=library,start gfx942=/tmp/kernels.bin gfx1100")
public final class Report implements Callable<Integer> {
  private enum Part {
    LIBRARY,
    START,
    API,
    COMMANDS,
    OTHERS
  }

  private static final List<Subject> SUBJECTS =
      List.of(Subject.parse("gfx942"), Subject.parse("gfx1100"));
  private static final List<Integer> SIZES = List.of(1, Inputs.KERNEL, 1_000_000, 10_000_000);

  @Parameters(
      paramLabel = "TARGET[=FILE]",
      description =
          "A target, and perhaps the absolute path of raw machine code to use in place of generated"
              + " code. The parts api, commands and others take only the first."
              + " Default: gfx942 gfx1100.")
  private List<Subject> subjects = SUBJECTS;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PART",
      description = "${COMPLETION-CANDIDATES}.")
  private Set<Part> parts = EnumSet.allOf(Part.class);

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      description = "Instructions in the inputs of api and commands. Default: ${DEFAULT-VALUE}.")
  private List<Integer> sizes = SIZES;

  @Option(names = "--quick", description = "Fewer and shorter runs, and so rougher figures.")
  private boolean quick;

  @Option(names = "--page", paramLabel = "FILE", description = "The page to put the tables into.")
  private @Nullable Path page;

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  private final Instant start = Instant.now();

  private Report() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Report())
            .registerConverter(Subject.class, Subject::parse)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, RunnerException {
    if (page == null && !quick && sizes.equals(SIZES) && subjects.equals(SUBJECTS)) {
      page = Path.of("docs", "performance.md");
    }
    // The largest inputs take two gigabytes.
    Path work = Files.createTempDirectory(Path.of("isa-bench", "target"), "report");
    try {
      measure(work, quick ? Effort.QUICK : Effort.FULL);
    } finally {
      MoreFiles.deleteRecursively(work, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    return 0;
  }

  private void measure(Path work, Effort effort) throws IOException, RunnerException {
    String machine = Machine.describe() + " The first target is " + subjects.get(0) + ".\n";
    System.out.print(machine);
    put("machine", machine);
    LlvmLibrary llvm = new LlvmLibrary(work, effort);
    if (parts.contains(Part.LIBRARY)) {
      put("library", LibraryReport.measure(subjects, llvm, work, effort));
    }
    if (parts.contains(Part.START)) {
      put("start", StartReport.time(subjects, effort));
      put("heap", StartReport.heap(subjects, work));
    }
    List<Inputs> inputs = new ArrayList<>();
    if (parts.contains(Part.API) || parts.contains(Part.COMMANDS)) {
      for (int size : sizes) {
        inputs.add(Inputs.make(subjects.get(0), size, work));
      }
    }
    if (parts.contains(Part.API)) {
      put("api", ApiReport.measure(inputs, llvm, effort));
    }
    if (parts.contains(Part.COMMANDS)) {
      List<Inputs> small = inputs.stream().filter(each -> each.size() < Inputs.LARGE).toList();
      List<Inputs> large = inputs.stream().filter(each -> each.size() >= Inputs.LARGE).toList();
      put("small-commands", CommandReport.small(small, effort));
      put("large-commands", CommandReport.large(large, effort));
    }
    if (parts.contains(Part.OTHERS)) {
      put("others", Jmh.others(subjects.get(0), effort));
    }
  }

  /** Each table is saved as it is finished, so that a run that fails loses only one. */
  private void put(String name, Object content) throws IOException {
    if (page != null) {
      new Page(page).put(name, content);
    }
    long seconds = Duration.between(start, Instant.now()).toSeconds();
    System.err.println("Done after " + seconds + " s: " + name);
  }
}
