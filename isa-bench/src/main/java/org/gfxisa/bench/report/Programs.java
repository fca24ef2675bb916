package org.gfxisa.bench.report;

import com.google.common.base.StandardSystemProperty;
import com.google.common.math.Quantiles;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs and times other processes. One that fails stops the report. */
final class Programs {
  /** What a process took. The peak is of resident memory, and is NaN without GNU time. */
  record Cost(double milliseconds, double peakBytes) {
    Cost then(Cost next) {
      return new Cost(milliseconds + next.milliseconds, Math.max(peakBytes, next.peakBytes));
    }
  }

  static final String GFXISA = "bin/gfxisa";
  static final String CLASSES = "isa-bench/target/classes";
  static final Path JAVA =
      Path.of(Objects.requireNonNull(StandardSystemProperty.JAVA_HOME.value()), "bin", "java");

  private Programs() {}

  /** The words of a command, with lists spliced in. */
  static List<String> command(Object... words) {
    return Stream.of(words)
        .<Object>flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
        .map(Object::toString)
        .toList();
  }

  /** The command's jar has the library, and none of the thousands of classes that JMH adds. */
  static List<String> java(Class<?> main, String... options) {
    String path = CLASSES + File.pathSeparator + "isa-cli/target/gfxisa.jar";
    return command(JAVA, List.of(options), "-cp", path, main.getName());
  }

  static boolean isInstalled(String program) {
    try {
      output(List.of(program, "--version"));
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  static String output(List<String> command) throws IOException {
    Process process = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    await(process, command);
    return output.strip();
  }

  /** The median milliseconds of each command. They take turns, so that all meet the same load. */
  static double[] milliseconds(int runs, List<List<String>> commands) throws IOException {
    double[][] times = new double[commands.size()][runs];
    for (int run = 0; run < runs; run++) {
      for (int i = 0; i < commands.size(); i++) {
        List<String> command = commands.get(i);
        ProcessBuilder builder =
            new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
        long start = System.nanoTime();
        await(builder.start(), command);
        times[i][run] = (System.nanoTime() - start) / 1e6;
      }
    }
    return Arrays.stream(times).mapToDouble(Quantiles.median()::compute).toArray();
  }

  static Cost cost(List<String> command) throws IOException {
    if (!isInstalled("time")) {
      return new Cost(milliseconds(1, List.of(command))[0], Double.NaN);
    }
    Path log = Files.createTempFile("gfxisa", ".time");
    try {
      double time = milliseconds(1, List.of(command("time", "-f", "%M", "-o", log, command)))[0];
      return new Cost(time, 1024 * Double.parseDouble(Files.readString(log).strip()));
    } finally {
      Files.delete(log);
    }
  }

  private static void await(Process process, List<String> command) throws IOException {
    int status = process.onExit().join().exitValue();
    if (status != 0) {
      throw new IOException(String.join(" ", command) + " ended with status " + status);
    }
  }
}
