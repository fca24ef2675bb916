package org.gfxisa.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.testkit.LlvmMc.Difference.Kind;

/** An installed {@code llvm-mc} of LLVM 22, as the outside judge of a target's text and bytes. */
public final class LlvmMc {
  private static final String VERSION = "LLVM version 22.";
  private static final String ENCODING = "; encoding: ";
  private static final String FAILED = "(llvm-mc) ";
  private static final Pattern COMPLAINT =
      Pattern.compile("<stdin>:(\\d+):\\d+: (error: .*|warning: invalid instruction encoding)");
  private static final HexFormat BYTES = HexFormat.ofDelimiter(",").withPrefix("0x");

  /**
   * A disagreement about one instruction.
   *
   * @param llvm what LLVM makes of the instruction's text or bytes, or its complaint
   */
  public record Difference(Instruction instruction, Kind kind, String llvm) {
    /** What the disagreement is about. */
    public enum Kind {
      /** LLVM gives the instruction's text other bytes than the target does. */
      BYTES,
      /** LLVM refuses the instruction's text. */
      REFUSED,
      /** LLVM prints the bytes as other text, which it assembles to the same bytes. */
      TEXT,
      /**
       * LLVM assembles the instruction's text as the target does; but it does not decode the bytes,
       * or prints other text that it does not assemble back to them. The target is right to differ.
       */
      LOSSY_IN_LLVM
    }
  }

  private record Output(int status, List<String> lines, List<String> errors) {}

  private final String program;

  private LlvmMc(String program) {
    this.program = program;
  }

  /**
   * The program that the environment variable {@code LLVM_MC} names; without that, {@code
   * llvm-mc-22} or {@code llvm-mc} on the path, if it is of LLVM 22.
   *
   * @throws IllegalStateException if the variable names something else, so that a build which asks
   *     for the comparison cannot pass without it
   */
  public static Optional<LlvmMc> find() {
    String named = System.getenv("LLVM_MC");
    if (named == null || named.isEmpty()) {
      return Stream.of("llvm-mc-22", "llvm-mc").flatMap(name -> at(name).stream()).findFirst();
    }
    return Optional.of(
        at(named)
            .orElseThrow(() ->
                new IllegalStateException("LLVM_MC=" + named + " is not llvm-mc of LLVM 22")));
  }

  /** The program with this name or path; empty if it does not run, or is of another version. */
  public static Optional<LlvmMc> at(String program) {
    LlvmMc llvm = new LlvmMc(program);
    try {
      return llvm.run(List.of("--version"), List.of()).lines().stream()
          .filter(line -> line.contains(VERSION))
          .findFirst()
          .map(line -> llvm);
    } catch (UncheckedIOException _) {
      return Optional.empty();
    }
  }

  /** Whether LLVM has the target's processor. LLVM 22 has dropped gfx940 and gfx941. */
  public boolean knows(Target target) {
    return run(flags(target), List.of()).errors().isEmpty();
  }

  /**
   * Has LLVM assemble each instruction's text and disassemble its bytes.
   *
   * @return at most one difference for each instruction, in their order
   * @throws IllegalArgumentException if LLVM does not {@linkplain #knows know} the target
   */
  public List<Difference> compare(Target target, List<? extends Instruction> instructions) {
    if (!knows(target)) {
      throw new IllegalArgumentException(program + " does not know " + target);
    }
    List<String> texts = instructions.stream().map(Object::toString).toList();
    List<String> codes = instructions.stream().map(each -> bytes(target, each)).toList();
    List<String> assembled = translate(target, texts, false);
    List<String> printed = translate(target, codes, true);
    // Some bytes have two forms, and print in the one that they decode as.
    List<String> ours =
        instructions.stream()
            .map(each -> target.decoder().decodeOne(target.encoder().encode(each), 0).toString())
            .toList();
    List<String> otherTexts =
        IntStream.range(0, ours.size())
            .filter(i -> !printed.get(i).equals(ours.get(i)))
            .mapToObj(printed::get)
            .toList();
    Iterator<String> reassembled = translate(target, otherTexts, false).iterator();

    List<Difference> differences = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      Instruction instruction = instructions.get(i);
      boolean printsAlike = printed.get(i).equals(ours.get(i));
      if (!printsAlike && reassembled.next().equals(codes.get(i))) {
        differences.add(new Difference(instruction, Kind.TEXT, printed.get(i)));
      } else if (!assembled.get(i).equals(bytes(target, target.parse(texts.get(i))))) {
        Kind kind = assembled.get(i).startsWith(FAILED) ? Kind.REFUSED : Kind.BYTES;
        differences.add(new Difference(instruction, kind, assembled.get(i)));
      } else if (!printsAlike) {
        differences.add(new Difference(instruction, Kind.LOSSY_IN_LLVM, printed.get(i)));
      }
    }
    return differences;
  }

  private static String bytes(Target target, Instruction instruction) {
    return "[" + BYTES.formatHex(target.encoder().encode(instruction)) + "]";
  }

  /** One answer for each line: its text or its bytes, or else why there is none. */
  private List<String> translate(Target target, List<String> lines, boolean disassemble) {
    if (lines.isEmpty()) {
      return List.of();
    }
    List<String> flags = new ArrayList<>(flags(target));
    flags.add(disassemble ? "-disassemble" : "-show-encoding");
    Output output = run(flags, lines);
    Map<Integer, String> complaints = new HashMap<>();
    for (String error : output.errors()) {
      Matcher match = COMPLAINT.matcher(error);
      if (match.matches()) {
        complaints.putIfAbsent(Integer.parseInt(match.group(1)) - 1, FAILED + match.group(2));
      }
    }
    List<String> results =
        output.lines().stream()
            .map(String::strip)
            .filter(line -> disassemble ? !line.startsWith(".") : line.contains(ENCODING))
            .map(line -> disassemble ? line : line.substring(line.lastIndexOf(' ') + 1))
            .toList();
    boolean crashed = output.status() != 0 && output.status() != 1;
    if (!crashed && results.size() + complaints.size() == lines.size()) {
      Iterator<String> next = results.iterator();
      List<String> answers = new ArrayList<>();
      for (int i = 0; i < lines.size(); i++) {
        answers.add(complaints.containsKey(i) ? complaints.get(i) : next.next());
      }
      return List.copyOf(answers);
    }
    if (lines.size() == 1) {
      return List.of(FAILED + (crashed ? "crashed" : "read it as " + results));
    }
    // Some line crashes LLVM, or is several instructions to it. Halving finds that line.
    int half = lines.size() / 2;
    List<String> answers = new ArrayList<>(translate(target, lines.subList(0, half), disassemble));
    answers.addAll(translate(target, lines.subList(half, lines.size()), disassemble));
    return List.copyOf(answers);
  }

  private static List<String> flags(Target target) {
    return List.of(
        "-triple=amdgcn-amd-amdhsa",
        "-mcpu=" + target.name(),
        "-mattr=+wavefrontsize" + target.waveSize());
  }

  /** Goes through files, so that no full pipe can block either side. */
  private Output run(List<String> flags, List<String> input) {
    try {
      Path folder = Files.createTempDirectory("llvm-mc");
      Path in = folder.resolve("in");
      Path out = folder.resolve("out");
      Path errors = folder.resolve("errors");
      try {
        ProcessBuilder builder =
            new ProcessBuilder(Stream.concat(Stream.of(program), flags.stream()).toList())
                .redirectInput(Files.write(in, input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(errors.toFile());
        // Naming the functions on a crash's stack takes seconds.
        builder.environment().put("LLVM_DISABLE_SYMBOLIZATION", "1");
        int status = builder.start().onExit().join().exitValue();
        return new Output(status, Files.readAllLines(out), Files.readAllLines(errors));
      } finally {
        for (Path file : List.of(in, out, errors, folder)) {
          Files.deleteIfExists(file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
