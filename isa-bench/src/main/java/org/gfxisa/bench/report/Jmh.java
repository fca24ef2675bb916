package org.gfxisa.bench.report;

import java.util.Objects;
import org.gfxisa.bench.CodeBenchmark;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The one way in which the report runs JMH. */
final class Jmh {
  private static final int ITERATIONS = 2;

  private Jmh() {}

  static ChainedOptionsBuilder options(Effort effort) {
    return new OptionsBuilder()
        .forks(1)
        // A heap that still grows takes page faults, which can double a figure by chance.
        .jvmArgsAppend("-Xms1g", "-XX:+AlwaysPreTouch", "--sun-misc-unsafe-memory-access=allow")
        .warmupIterations(ITERATIONS)
        .warmupTime(TimeValue.milliseconds(effort.warmUpMillis / ITERATIONS))
        .measurementIterations(ITERATIONS)
        .measurementTime(TimeValue.milliseconds(effort.measureMillis / ITERATIONS))
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  static String bytesAllocated(RunResult result) {
    return Table.number(
        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore());
  }

  /**
   * Every benchmark but those that have a table beside LLVM, for one target where it can choose.
   */
  static Table others(Subject subject, Effort effort) throws RunnerException {
    Table table = new Table("Benchmark", "Parameters", "Time", "Bytes allocated");
    Options options =
        options(effort)
            .exclude(CodeBenchmark.class.getName())
            .param("target", subject.target().name())
            .param("model", "DEFAULT")
            .build();
    for (RunResult result : new Runner(options).run()) {
      String name = result.getParams().getBenchmark();
      table.row(
          "`" + name.replace(CodeBenchmark.class.getPackageName() + ".", "") + "`",
          String.join(
              ", ",
              result.getParams().getParamsKeys().stream()
                  .map(result.getParams()::getParam)
                  .toList()),
          Table.number(result.getPrimaryResult().getScore())
              + " "
              + result.getPrimaryResult().getScoreUnit().replace("/op", "").replace("us", "µs"),
          bytesAllocated(result));
    }
    return table;
  }
}
