package org.gfxisa.kernel.object;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.gfxisa.Instruction;
import org.gfxisa.IsaException;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceFile;
import org.junit.jupiter.api.Test;

class CodeObjectTest {
  private static long symbol(CodeObject object, String name) {
    return object.symbols().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow()
        .value();
  }

  /** Where the kernel's first three instructions point. */
  private static long reached(Kernel kernel) {
    ByteBuffer code = kernel.code();
    return kernel.address() + 4 + ((code.getInt(8) & 0xffffffffL) | (long) code.getInt(16) << 32);
  }

  @Test
  void findsKernelsAndFunctions() {
    for (CodeObject object : List.of(Samples.linked(), Samples.relocatable())) {
      Kernel kernel = object.kernel("k");
      assertEquals("v_mov_b32_e32 v0, 1.0", kernel.instructions().get(4).toString());
      assertEquals(64L, kernel.metadata().get(".max_flat_workgroup_size"));
      assertEquals(8, kernel.descriptor().get(DescriptorField.NEXT_FREE_VGPR));
      assertEquals(
          List.of("k 32", "f 24"),
          object.functions().stream()
              .map(each -> each.name() + " " + each.code().remaining())
              .toList());
    }
  }

  @Test
  void linksAsLldDoes() {
    CodeObject object = Samples.linked();
    assertEquals(symbol(object, "table"), reached(object.kernel("k")));
    assertEquals(
        List.of(0x440L, 0x1500L, 0x35f0L),
        Stream.of("k.kd", "k", "pointer").map(name -> symbol(object, name)).toList());
  }

  @Test
  void listsAsLlvmDoes() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Disassembler().showRelocations(true).print(Samples.relocatable(), "k.o", out);
    String listing = out.toString(StandardCharsets.UTF_8).replaceAll(" +", " ");
    for (String part :
        List.of(
            "\nk.o:\tfile format elf64-amdgpu\n\nDisassembly of section .text:\n\n0000000000000000 <k>:\n",
            "\t\t0000000000000008: R_AMDGPU_REL32_LO\t.rodata+0x44\n",
            "\ts_cbranch_scc0 1 // 000000000014: BF840001 <k+0x1c>\n",
            "\ts_branch done // 000000000034: BF82FFFF\n")) {
      assertTrue(listing.contains(part), part + " in " + listing);
    }
  }

  @Test
  void sourceFormGivesTheSameObject() {
    for (CodeObject object : List.of(Samples.linked(), Samples.relocatable())) {
      SourceFile source = SourceFile.of("form.s", Samples.source(object));
      CodeObject again =
          CodeObject.of(
              object.isLoadable()
                  ? new Assembler().build(source)
                  : new Assembler().assemble(source));
      for (String section : List.of(".text", ".rodata", ".data", ".note", ".rela.dyn")) {
        assertEquals(
            object.section(section).map(ByteBuffer::remaining),
            again.section(section).map(ByteBuffer::remaining));
      }
      assertEquals(object.section(".text"), again.section(".text"));
      assertEquals(object.section(".rodata"), again.section(".rodata"));
      assertEquals(object.metadata(), again.metadata());
    }
  }

  @Test
  void replacesCodeInPlace() {
    CodeObject object = Samples.linked();
    CodeObject changed =
        object.withKernel("k", Samples.GFX942.encode(List.of(Samples.GFX942.parse("s_endpgm"))));
    assertEquals("[s_endpgm]", changed.kernel("k").instructions().toString());
    assertEquals(object.toBytes().length, changed.toBytes().length);
  }

  @Test
  void movesCodeThatHasGrown() {
    CodeObject object = Samples.linked();
    Kernel old = object.kernel("k");
    List<Instruction> code = new ArrayList<>(old.instructions());
    code.addAll(4, Collections.nCopies(100, Samples.GFX942.parse("v_mov_b32 v20, 0")));
    byte[] bytes = Samples.GFX942.encode(code);
    assertThrows(ObjectException.class, () -> object.withKernel("k", bytes));

    KernelDescriptor more =
        old.descriptor().toBuilder()
            .set(DescriptorField.NEXT_FREE_VGPR, 24)
            .set(DescriptorField.ACCUM_OFFSET, 24)
            .build();
    CodeObject changed = CodeObject.of(object.withKernel("k", bytes, more).toBytes());
    Kernel moved = changed.kernel("k");
    assertEquals(code.subList(3, code.size()), moved.instructions().subList(3, code.size()));
    assertEquals(0, moved.address() % 256);
    assertEquals(symbol(changed, "k"), moved.address());
    assertEquals(symbol(object, "table"), reached(moved));
    assertEquals(24L, moved.metadata().get(".vgpr_count"));
  }

  @Test
  void writesKernelsOfBothWaveSizesWithAnyNames() {
    String name = "add<\"a\": 'b'; // é>";
    Target target = Targets.get("gfx1100");
    CodeObjectWriter writer = new CodeObjectWriter(target).version(5);
    for (int lanes : target.waveSizes()) {
      Target sized = target.withWaveSize(lanes);
      KernelDescriptor descriptor =
          KernelDescriptor.builder(sized)
              .set(DescriptorField.NEXT_FREE_VGPR, 1)
              .set(DescriptorField.NEXT_FREE_SGPR, 0)
              .build();
      byte[] code =
          sized.encode(
              List.of(
                  sized.parse("v_cmp_eq_u32 " + (lanes == 32 ? "vcc_lo" : "vcc") + ", v0, v0")));
      Map<String, ?> argument =
          Map.of(".name", "123", ".size", 4, ".offset", 0, ".value_kind", "by_value");
      writer.add(
          name + lanes, code, descriptor, Map.of(".args", List.of(argument), "note", "true"));
    }
    CodeObject object = CodeObject.of(writer.toBytes());
    assertEquals(5, object.version());
    assertEquals(64, object.kernel(name + 64).target().waveSize());
    CodeObject again =
        CodeObject.of(new Assembler().build(SourceFile.of("form.s", Samples.source(object))));
    assertEquals(object.metadata(), again.metadata());
    assertEquals(object.section(".text"), again.section(".text"));
    assertEquals(object.kernel(name + 64).descriptor(), again.kernel(name + 64).descriptor());
  }

  @Test
  void corruptObjectsCauseOnlyIsaExceptions() {
    Random random = new Random(Long.getLong("seed", 1));
    int refused = 0;
    for (CodeObject sample : List.of(Samples.linked(), Samples.relocatable())) {
      for (int round = 0; round < Integer.getInteger("rounds", 600); round++) {
        byte[] bytes = sample.toBytes();
        for (int i = random.nextInt(4); i >= 0; i--) {
          bytes[random.nextInt(bytes.length)] =
              (byte) (random.nextBoolean() ? 0xff : random.nextInt());
        }
        try {
          CodeObject object =
              CodeObject.of(
                  round % 50 == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
          new Disassembler()
              .allSections(true)
              .showRelocations(true)
              .print(object, "", OutputStream.nullOutputStream());
          object.symbols();
          object.functions();
          Disassembler.printSource(object, OutputStream.nullOutputStream());
          object.withKernel("k", new byte[64]);
        } catch (IsaException _) {
          refused++;
        }
      }
    }
    assertTrue(refused > 0);
  }
}
