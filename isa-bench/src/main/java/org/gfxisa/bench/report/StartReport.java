package org.gfxisa.bench.report;

import static org.gfxisa.bench.report.Programs.command;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.bench.CodeBenchmark;
import org.gfxisa.testkit.IsaArbitraries;

/** What a new JVM pays, in time and in heap, to use a target. */
final class StartReport {
  private StartReport() {}

  static List<String> emptyJvm() {
    // Opening a large jar is no part of an empty program.
    return command(Programs.JAVA, "-cp", Programs.CLASSES, FirstInstruction.class.getName());
  }

  static Table time(List<Subject> subjects, Effort effort) throws IOException {
    Table start = new Table("Target", "New JVM, ms", "Empty JVM, ms", "Ratio");
    for (Subject subject : subjects) {
      String name = subject.target().name();
      List<String> first = command(Programs.java(FirstInstruction.class), name);
      double[] times = Programs.milliseconds(3 * effort.shortRuns, List.of(first, emptyJvm()));
      start.row(
          name, Table.number(times[0]), Table.number(times[1]), Table.ratio(times[0], times[1]));
    }
    return start;
  }

  static Table heap(List<Subject> subjects, Path work) throws IOException {
    Table heap =
        new Table(
            "Target",
            "Loaded, KB",
            "After the workload, KB",
            "After every form, KB",
            "Each instruction, bytes");
    for (Subject subject : subjects) {
      Target target = subject.target();
      List<Double> usual = footprint(target, subject.code(CodeBenchmark.INSTRUCTIONS), work);
      List<Double> all = footprint(target, IsaArbitraries.simplest(target), work);
      heap.row(
          target.name(),
          Table.number(usual.get(0) / 1024),
          Table.number(usual.get(1) / 1024),
          Table.number(all.get(1) / 1024),
          Table.number(usual.get(2)));
    }
    return heap;
  }

  private static List<Double> footprint(Target target, List<Instruction> code, Path work)
      throws IOException {
    Path file = Files.write(work.resolve("code.bin"), target.encode(code));
    // These make the collector leave no dead objects behind, and count no unused buffer as live.
    List<String> java =
        Programs.java(
            Footprint.class, "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:-UseTLAB");
    String figures = Programs.output(command(java, target.name(), file));
    return Splitter.on(' ').splitToStream(figures).map(Double::valueOf).toList();
  }
}
