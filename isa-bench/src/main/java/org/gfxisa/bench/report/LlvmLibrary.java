package org.gfxisa.bench.report;

import static org.gfxisa.bench.report.Programs.command;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gfxisa.Target;

/** LLVM's C++ library, timed by {@code time_mc.cpp} where that can be built. */
final class LlvmLibrary {
  private static final String CONFIG = "llvm-config-22";

  private final Path program;
  private final Effort effort;

  LlvmLibrary(Path work, Effort effort) {
    program = work.resolve("time_mc");
    this.effort = effort;
  }

  private boolean build() throws IOException {
    if (!Programs.isInstalled("c++")
        || !Programs.isInstalled(CONFIG)
        || !Files.isDirectory(Path.of(Programs.output(command(CONFIG, "--includedir")), "llvm"))) {
      System.err.println("LLVM's library is left out: it needs c++ and llvm-22-dev.");
      return false;
    }
    List<String> flags =
        Splitter.onPattern("\\s+")
            .splitToList(Programs.output(command(CONFIG, "--cxxflags", "--ldflags", "--libs")));
    Programs.output(
        command("c++", "-O2", "isa-bench/src/main/llvm/time_mc.cpp", "-o", program, flags));
    return true;
  }

  /** Nanoseconds an instruction for decode, disassemble, encode and assemble; or nothing. */
  Map<String, Double> time(Target target, Path machineCode) throws IOException {
    if (!Files.exists(program) && !build()) {
      return Map.of();
    }
    String figures =
        Programs.output(
            command(
                program,
                target.name(),
                target.waveSize(),
                machineCode,
                effort.measureMillis / 1e3));
    return Maps.transformValues(
        Splitter.on('\n').withKeyValueSeparator(' ').split(figures), Double::valueOf);
  }
}
