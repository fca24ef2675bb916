package org.gfxisa.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.gfxisa.bench.report.Programs.command;

import com.google.common.collect.Lists;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.gfxisa.Trait;
import org.gfxisa.bench.CodeBenchmark;

/**
 * One program of exactly {@code size} instructions, in each form that a command or a call reads. It
 * is cut into kernels, as a library of kernels is, except that a lone instruction is a bare line.
 */
record Inputs(Target target, int size, Path folder) {
  static final int KERNEL = 2000;

  /** From this size on, a process's start is not most of its time. */
  static final int LARGE = 100_000;

  /** Above this size, a run takes so long that it is made once. */
  static final int HUGE = 2_000_000;

  private static final String DESCRIPTOR =
      """
      .rodata
      .p2align 6
      .amdhsa_kernel NAME
        .amdhsa_next_free_vgpr 256
        .amdhsa_next_free_sgpr 96
      ACCUM.end_amdhsa_kernel
      """;

  private static final String METADATA =
      """
        - .name: NAME
          .symbol: NAME.kd
          .args:
            - {.size: 8, .offset: 0, .value_kind: global_buffer, .address_space: global}
          .kernarg_segment_size: 8
          .kernarg_segment_align: 8
          .group_segment_fixed_size: 0
          .private_segment_fixed_size: 0
          .max_flat_workgroup_size: 256
          .wavefront_size: LANES
          .sgpr_count: 96
          .vgpr_count: 256
      """;

  /** Source text that lacks no wait. */
  Path source() {
    return folder.resolve("safe.s");
  }

  /** Source text that lacks waits. */
  Path unsafeSource() {
    return folder.resolve("unsafe.s");
  }

  /** The instructions alone, one on a line. */
  Path lines() {
    return folder.resolve("lines.s");
  }

  Path hex() {
    return folder.resolve("hex.txt");
  }

  Path machineCode() {
    return folder.resolve("code.bin");
  }

  /** The machine code of each kernel, after its length. */
  Path kernels() {
    return folder.resolve("safe.kernels");
  }

  Path unsafeKernels() {
    return folder.resolve("unsafe.kernels");
  }

  Path codeObject() {
    return folder.resolve("safe.hsaco");
  }

  static Inputs make(Subject subject, int size, Path work) throws IOException {
    Target target = subject.target();
    Inputs inputs = new Inputs(target, size, Files.createDirectories(work.resolve("" + size)));
    // These would leave the rest of a kernel unreachable, or form an address that means nothing.
    List<Instruction> pool = new ArrayList<>(subject.code(CodeBenchmark.INSTRUCTIONS));
    pool.removeIf(each ->
        each.is(Trait.END)
            || each.is(Trait.CALL)
            || each.form().mnemonic().startsWith("s_getpc")
            || (each.is(Trait.BRANCH) && !each.is(Trait.CONDITIONAL)));
    List<List<Instruction>> slices = Lists.partition(pool, KERNEL).subList(0, pool.size() / KERNEL);
    List<Body> safe = new ArrayList<>();
    List<Body> unsafe = new ArrayList<>();
    for (int i = 0; i * KERNEL < size; i++) {
      int length = Math.min(KERNEL, size - i * KERNEL);
      if (length == KERNEL && i >= slices.size()) {
        safe.add(safe.get(i - slices.size()));
        unsafe.add(unsafe.get(i - slices.size()));
      } else {
        unsafe.add(Body.of(target, slices.get(i % slices.size()), length));
        safe.add(unsafe.get(i).withWaits(target, length));
      }
    }
    inputs.writeSource(inputs.source(), safe);
    inputs.writeSource(inputs.unsafeSource(), unsafe);
    writeKernels(inputs.kernels(), safe);
    writeKernels(inputs.unsafeKernels(), unsafe);
    write(inputs.lines(), Lists.transform(safe, body -> body.lines().getBytes(UTF_8)));
    write(inputs.hex(), Lists.transform(safe, body -> body.hex().getBytes(UTF_8)));
    write(inputs.machineCode(), Lists.transform(safe, Body::machineCode));
    // This also lets the launcher make its class archive before anything is timed.
    Programs.output(
        command(
            Programs.GFXISA, "build", inputs.cpu(), inputs.source(), "-o", inputs.codeObject()));
    return inputs;
  }

  String cpu() {
    return "-mcpu=" + target.name();
  }

  private void writeSource(Path file, List<Body> bodies) throws IOException {
    if (size == 1) {
      Files.writeString(file, bodies.get(0).lines());
      return;
    }
    boolean hasAccum = target.features().contains("gfx90a-insts");
    String head = ".text\n.globl NAME\n.p2align 8\n.type NAME,@function\nNAME:\n";
    String tail =
        ".size NAME, . - NAME\n"
            + DESCRIPTOR.replace("ACCUM", hasAccum ? "  .amdhsa_accum_offset 128\n" : "");
    StringBuilder metadata =
        new StringBuilder(".amdgpu_metadata\n---\namdhsa.version: [1, 2]\namdhsa.kernels:\n");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int i = 0; i < bodies.size(); i++) {
        out.write((head + bodies.get(i).source() + tail).replace("NAME", "k" + i).getBytes(UTF_8));
        metadata.append(METADATA.replace("NAME", "k" + i).replace("LANES", "" + target.waveSize()));
      }
      out.write((metadata + "...\n.end_amdgpu_metadata\n").getBytes(UTF_8));
    }
  }

  private static void writeKernels(Path file, List<Body> bodies) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (Body body : bodies) {
        out.writeInt(body.machineCode().length);
        out.write(body.machineCode());
      }
    }
  }

  private static void write(Path file, List<byte[]> pieces) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      for (byte[] piece : pieces) {
        out.write(piece);
      }
    }
  }
}
