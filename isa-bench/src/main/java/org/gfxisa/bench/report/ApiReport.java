package org.gfxisa.bench.report;

import static java.lang.Double.NaN;
import static org.gfxisa.bench.report.Programs.command;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.gfxisa.bench.report.ApiRun.Task;

/** The Java API on each size of input: cold, warm, and on two threads. */
final class ApiReport {
  private record Row(Task task, Function<Inputs, Path> input, String peer, String title) {}

  private static final List<Row> ROWS =
      List.of(
          new Row(Task.DECODE, Inputs::kernels, "decode", "`decode`"),
          new Row(Task.PRINT, Inputs::kernels, "disassemble", "`decode` and `toString`"),
          new Row(Task.PARSE, Inputs::lines, "assemble", "`parse` and `encode`"),
          new Row(Task.BUILD, Inputs::source, "", "`Assembler.build`"),
          new Row(Task.DISASSEMBLE, Inputs::codeObject, "", "`Disassembler.print`"),
          new Row(Task.CHECK, Inputs::codeObject, "", "`ObjectWaits.check`"),
          new Row(Task.FIX, Inputs::unsafeKernels, "", "Decode and `Waits.fix`"),
          new Row(Task.SIMULATE, Inputs::kernels, "", "Decode and `Simulator.run`"));

  private ApiReport() {}

  static Table measure(List<Inputs> sizes, LlvmLibrary llvm, Effort effort) throws IOException {
    List<Map<String, Double>> peers = new ArrayList<>();
    for (Inputs inputs : sizes) {
      boolean isHuge = inputs.size() > Inputs.HUGE;
      peers.add(isHuge ? Map.of() : llvm.time(inputs.target(), inputs.machineCode()));
    }
    Table table =
        new Table(
            "Task",
            "Instructions",
            "Cold, ms",
            "Warm, ns each",
            "Each of two threads",
            "LLVM, ns each",
            "Times as fast");
    for (Row row : ROWS) {
      for (int i = 0; i < sizes.size(); i++) {
        Inputs inputs = sizes.get(i);
        int size = inputs.size();
        List<Double> all = run(row, inputs, size == 1 || size > Inputs.HUGE ? 1 : 2, effort);
        List<Double> cold = new ArrayList<>(all.subList(0, 1));
        while (size < Inputs.LARGE && cold.size() < effort.longRuns) {
          cold.addAll(run(row, inputs, 0, effort));
        }
        double warm = all.get(1) / size;
        double theirs = peers.get(i).getOrDefault(row.peer(), NaN);
        table.row(
            row.title(),
            Table.count(size),
            Table.number(Quantiles.median().compute(cold) / 1e6),
            Table.number(warm),
            Table.number(all.size() > 2 ? all.get(2) / size : NaN),
            Table.number(theirs),
            Table.ratio(theirs, warm));
      }
    }
    return table;
  }

  private static List<Double> run(Row row, Inputs inputs, int threads, Effort effort)
      throws IOException {
    // One instruction's path is short, and is compiled soon.
    int share = inputs.size() == 1 ? 2 : 1;
    return Programs.output(
            command(
                Programs.java(ApiRun.class),
                row.task(),
                inputs.target().name(),
                row.input().apply(inputs),
                threads,
                effort.warmUpMillis / share,
                effort.measureMillis / 2))
        .lines()
        .map(Double::valueOf)
        .toList();
  }
}
