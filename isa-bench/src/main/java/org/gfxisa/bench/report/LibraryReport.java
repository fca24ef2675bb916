package org.gfxisa.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gfxisa.Target;
import org.gfxisa.bench.CodeBenchmark;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;

/** {@link CodeBenchmark} beside LLVM's C++ library. */
final class LibraryReport {
  private record Task(String method, String peer, String title) {}

  private static final List<Task> TASKS =
      List.of(
          new Task("decode", "decode", "`decode`"),
          new Task("operands", "decode", "`decode`, then read every operand"),
          new Task("disassemble", "disassemble", "`decode` and `toString`"),
          new Task("assemble", "assemble", "`parse` and `encode`"),
          new Task("encode", "encode", "`encode`"),
          new Task("cursorWalk", "decode", "Cursor, asking for a trait"),
          new Task("cursorEffects", "decode", "Cursor, visiting every register"),
          new Task("cursorPrint", "disassemble", "Cursor, printing"));

  private LibraryReport() {}

  static Table measure(List<Subject> subjects, LlvmLibrary llvm, Path work, Effort effort)
      throws IOException, RunnerException {
    Table table =
        new Table("Target", "Task", "gfxisa, ns", "LLVM, ns", "Times as fast", "Bytes allocated");
    for (Subject subject : subjects) {
      Target target = subject.target();
      byte[] code = target.encode(subject.code(CodeBenchmark.INSTRUCTIONS));
      Map<String, Double> peer = llvm.time(target, Files.write(work.resolve("code.bin"), code));
      for (Task task : TASKS) {
        RunResult result = run(subject, task, effort);
        double ours = result.getPrimaryResult().getScore();
        double theirs = peer.getOrDefault(task.peer(), Double.NaN);
        table.row(
            target.name(),
            task.title(),
            Table.number(ours),
            Table.number(theirs),
            Table.ratio(theirs, ours),
            Jmh.bytesAllocated(result));
      }
    }
    return table;
  }

  private static RunResult run(Subject subject, Task task, Effort effort) throws RunnerException {
    return new Runner(
            Jmh.options(effort)
                .include(CodeBenchmark.class.getName() + "." + task.method() + "$")
                .param("processor", subject.target().name())
                .param("file", subject.file())
                .build())
        .runSingle();
  }
}
