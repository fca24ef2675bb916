package org.gfxisa.kernel.object;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.gfxisa.kernel.elf.Elf;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceFile;
import org.junit.jupiter.api.Test;

class CorruptObjectTest {
  private static void assertRefused(String reason, Runnable action) {
    String message = assertThrows(ObjectException.class, action::run).getMessage();
    assertTrue(message.contains(reason), message);
  }

  private static CodeObject build(String source) {
    return CodeObject.of(new Assembler(Samples.GFX942).build(SourceFile.of("k.s", source)));
  }

  @Test
  void refusesSectionsThatShareBytes() {
    ByteBuffer file = Elf.wrap(Samples.linked().toBytes());
    int header = (int) file.getLong(40) + Elf.SECTION_HEADER_SIZE;
    file.putLong(header + 24, 0).putLong(header + 32, file.limit());
    assertRefused("overlap", () -> CodeObject.of(file));
  }

  @Test
  void refusesFunctionsThatOverlapManyTimesOver() {
    CodeObject object =
        build(
            """
            .macro entry
            .type f\\@,@function
            f\\@: s_nop 0
            .size f\\@, 65536
            .endm
            .rept 100
            entry
            .endr
            .zero 65536
            """);
    assertRefused("overlap", object::functions);
  }

  @Test
  void refusesAKernelWithoutBytes() {
    String source =
        Samples.SOURCE.replace("\nk:", "\n.bss\nk: .zero 4\n.text").replace(".size k, .-k", "");
    CodeObject object =
        CodeObject.of(new Assembler(Samples.GFX942).assemble(SourceFile.of("k.s", source)));
    assertRefused("does not lead to code", object::kernels);
  }

  @Test
  void refusesAListAsAKeyOfMetadata() {
    assertRefused("as a key", () -> Metadata.fromMessagePack(HexFormat.of().parseHex("81910101")));
  }

  @Test
  void movesAnAddressWithAnInlineHalfOnlyIfThatHalfStays() {
    CodeObject object = Samples.linked();
    long address = object.kernel("k").address();
    CodeObject moved = object.withKernel("k", reaching(-256, -1));
    Kernel kernel = moved.kernel("k");
    assertEquals(
        address + 4 - 256,
        kernel.address() + PcLiterals.find(Samples.GFX942, kernel.code()).get(0).target());
    assertRefused("lit(0)", () -> object.withKernel("k", reaching(4096, 0)));
  }

  /** Code that is too long for the sample's kernel, and forms an address outside itself. */
  private static byte[] reaching(int low, int high) {
    return Elf.copy(
        build(
                "s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, "
                    + low
                    + "\ns_addc_u32 s1, s1, "
                    + high
                    + "\n.fill 20, 4, 0xbf800000")
            .section(".text")
            .orElseThrow());
  }
}
