package org.gfxisa.bench.report;

import static org.gfxisa.bench.report.Programs.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What the figures were taken on. */
final class Machine {
  private Machine() {}

  static String describe() throws IOException {
    Path info = Path.of("/proc/cpuinfo");
    List<String> cpu = Files.exists(info) ? Files.readAllLines(info) : List.of();
    List<String> llvm =
        Programs.isInstalled("llvm-mc-22")
            ? Programs.output(command("llvm-mc-22", "--version")).lines().toList()
            : List.of();
    return String.format(
        Locale.ROOT,
        "Measured on %d cores (%s) under %s, with %s %s and LLVM %s.",
        Runtime.getRuntime().availableProcessors(),
        after("model name\\s*:", cpu, System.getProperty("os.arch")),
        System.getProperty("os.name"),
        System.getProperty("java.vm.name"),
        System.getProperty("java.version"),
        after(".*LLVM version", llvm, "absent"));
  }

  private static String after(String start, List<String> lines, String otherwise) {
    return lines.stream()
        .filter(line -> line.matches(start + ".*"))
        .map(line -> line.replaceFirst(start, "").strip())
        .findFirst()
        .orElse(otherwise);
  }
}
