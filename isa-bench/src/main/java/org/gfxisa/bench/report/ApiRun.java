package org.gfxisa.bench.report;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.object.Disassembler;
import org.gfxisa.kernel.pipeline.Simulator;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceFile;
import org.gfxisa.kernel.waits.ObjectWaits;
import org.gfxisa.kernel.waits.RuleSet;
import org.gfxisa.kernel.waits.Waits;
import org.jspecify.annotations.Nullable;

/**
 * Times one task in a JVM of its own. JMH cannot do this: its harness would warm the JDK's classes
 * before the cold call. For the same reason, no lambda or stream comes before that call here.
 */
final class ApiRun {
  enum Task {
    DECODE,
    PRINT,
    PARSE,
    BUILD,
    DISASSEMBLE,
    CHECK,
    FIX,
    SIMULATE
  }

  /** Keeps results from being optimized away. It is written once for each kernel. */
  static volatile Object sink = "";

  private final Task task;
  private final String processor;
  private final byte[] file;
  private final List<byte[]> kernels = new ArrayList<>();
  private final List<String> lines;
  private @Nullable Simulator simulator;

  private ApiRun(Task task, String processor, Path input) throws IOException {
    this.task = task;
    this.processor = processor;
    lines = task == Task.PARSE ? Files.readAllLines(input) : List.of();
    file = task == Task.PARSE ? new byte[0] : Files.readAllBytes(input);
    if (input.toString().endsWith(".kernels")) {
      for (ByteBuffer in = ByteBuffer.wrap(file); in.hasRemaining(); ) {
        byte[] kernel = new byte[in.getInt()];
        in.get(kernel);
        kernels.add(kernel);
      }
    }
  }

  /**
   * Takes a task, a target, an input, a number of threads, and the milliseconds to warm up and to
   * measure. Prints the nanoseconds of the first call, and of a warm call for each count of threads
   * up to that number.
   */
  public static void main(String[] args) throws IOException {
    ApiRun run = new ApiRun(Task.valueOf(args[0]), args[1], Path.of(args[2]));
    int threads = Integer.parseInt(args[3]);
    long warmUp = Long.parseLong(args[4]) * 1_000_000;
    long measure = Long.parseLong(args[5]) * 1_000_000;
    long start = System.nanoTime();
    run.once(Targets.get(run.processor));
    long cold = System.nanoTime() - start;
    System.out.println(cold);
    if (threads > 0) {
      if (cold < warmUp) {
        run.repeat(warmUp - cold);
      }
      System.out.println(run.repeat(measure));
    }
    if (threads > 1) {
      CompletableFuture<Double> other = CompletableFuture.supplyAsync(() -> run.repeat(measure));
      System.out.println((run.repeat(measure) + other.join()) / 2);
    }
  }

  private double repeat(long nanoseconds) {
    Target target = Targets.get(processor);
    long start = System.nanoTime();
    long calls = 0;
    do {
      // Reading the clock takes longer than decoding an instruction.
      for (long batch = 1 + calls / 64; batch > 0; batch--, calls++) {
        once(target);
      }
    } while (System.nanoTime() - start < nanoseconds);
    return (double) (System.nanoTime() - start) / (double) calls;
  }

  private void once(Target target) {
    switch (task) {
      case PARSE -> {
        for (int at = 0; at < lines.size(); at += Inputs.KERNEL) {
          sink = parse(target, at, Math.min(lines.size(), at + Inputs.KERNEL));
        }
      }
      case BUILD ->
          sink = new Assembler(target).build(SourceFile.of("k.s", new ByteArrayInputStream(file)));
      case DISASSEMBLE ->
          sink =
              new Disassembler().print(CodeObject.of(file), "k", OutputStream.nullOutputStream());
      case CHECK -> sink = ObjectWaits.check(CodeObject.of(file), RuleSet.STANDARD);
      default -> {
        for (byte[] kernel : kernels) {
          sink = kernel(target, kernel);
        }
      }
    }
  }

  private Object kernel(Target target, byte[] code) {
    return switch (task) {
      case PRINT -> print(target.decode(code));
      case FIX -> Waits.fix(Code.ofKernel(target, code)).toBytes();
      case SIMULATE -> simulator(target).run(target.decode(code), 1);
      default -> target.decode(code);
    };
  }

  private Simulator simulator(Target target) {
    if (simulator == null) {
      simulator = Simulator.of(target);
    }
    return simulator;
  }

  private byte[] parse(Target target, int from, int to) {
    List<Instruction> parsed = new ArrayList<>(to - from);
    for (int i = from; i < to; i++) {
      parsed.add(target.parse(lines.get(i)));
    }
    return target.encode(parsed);
  }

  private static String[] print(List<Instruction> code) {
    String[] texts = new String[code.size()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = code.get(i).toString();
    }
    return texts;
  }
}
