package org.gfxisa.kernel.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.object.CodeObject;
import org.gfxisa.kernel.object.ObjectException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected bytes in this class are llvm-mc 22's. */
class AssemblerTest {
  private static final Target GFX942 = Targets.get("gfx942");

  private static SourceFile file(String lines) {
    return SourceFile.of("t.s", lines.replace(" / ", "\n"));
  }

  private static String hex(Assembler assembler, SourceFile file, String section) {
    ByteBuffer bytes = CodeObject.of(assembler.assemble(file)).section(section).orElseThrow();
    byte[] copy = new byte[bytes.remaining()];
    bytes.get(copy);
    return HexFormat.of().formatHex(copy);
  }

  private static String text(String lines) {
    return hex(new Assembler(GFX942), file(lines), ".text");
  }

  private static List<Diagnostic> errors(String lines) {
    return assertThrows(SourceException.class, () -> text(lines)).diagnostics();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1: s_cbranch_scc0 1f / s_branch 1b / 1: s_branch 1b => 010084bffeff82bfffff82bf
          a: s_mov_b32 s0, b-a / b: => ff0080be08000000
          s_add_i32 s0, b, 4 / b: => ff84008104000000
          x = 1 / .byte x, y / x = x + 1 / y = x / .byte x / y = 9 => 010202
          .macro m a, b=7, c:vararg / .byte \\a, \\b \\c / .endm / m 1 / m 1 + 2 3 / m b=2, a=(3 + 4) => 010703030702
          .macro m a:vararg / .byte \\a / .endm / m 1, 2 => 0102
          .macro m n / .if \\n == 0 / .exitm / .endif / .byte \\n / m \\n-1 / .endm / m 2 => 0201
          .macro m / l\\@: .byte \\+ / .endm / m / m => 0001
          .altmacro / .macro m n / .ascii "n" / .endm / m %2*3 / m <a b> => 36612062
          .irp r, 1, 2 / s_mov_b32 s\\r\\()0, 0 / .endr => 80008abe800094be
          .irpc c, 12 / .rept 2 / .byte \\c / .endr / .endr => 01010202
          .ifdef a / .if a / .endif / .byte 1 / .elseif 0 / .byte 2 / .else / .byte 3 / .endif => 03
          .ifc a b, a b / .byte 1 / .endif / .ifnes "a", "a" / .byte 2 / .endif => 01
          .byte max(1,5,3), or(1,8), alignto(5,4), totalnumvgprs(3,5), extrasgprs(1,0,0) => 0509080b06
          .byte occupancy(10,4,256,8,10,90,z) / z = 40 => 06
          v_add_f64 v[8:9], v[0:1], s[20:21] / .byte .amdgcn.next_free_vgpr, .amdgcn.next_free_sgpr => 080080d2002900000a16
          .long 1 / .p2align 3 / .byte 2 / .balign 4, 0xcc => 01000000000080bf02cccccc
          .float 1.5, -inf / .short -1 / .asciz "\\x41\\101\\n" => 0000c03f000080ffffff41410a00
          .uleb128 300 / .sleb128 -200 / .fill 2, 2, 0x102 / .org 10, 7 => ac02b87e020102010707
          .pushsection .data / .byte 1 / .popsection / .byte 2 / .rodata / .previous / .byte 3 => 0203
          .byte 1 /* a / b */, 2 // c / # d / .byte 3 ; /* => 010203
          .byte 1 / .end / nonsense => 01
          """)
  void assembles(String source, String bytes) {
    assertEquals(bytes, text(source));
  }

  @Test
  void takesAConstantThatIsDefinedAfterItsUse() {
    assertEquals("ff02007e05000000", text("v_mov_b32 v0, later / later = 5"));
  }

  @Test
  void readsFilesAsPeopleSaveThem() {
    assertEquals(
        text("a: s_nop 1 / s_branch a"),
        text("\ufeffa:\tS_NOP 1 ; комментарий\r\n\r\n\ts_branch a"));
  }

  @Test
  void keepsItsPlaceAcrossPiecesOfALongFile() {
    String source =
        "/*\n"
            + "comment\n".repeat(20_000)
            + "*/ .rept 1\n"
            + "s_nop 0\n".repeat(20_000)
            + "bad\n.endr";
    assertEquals(40_003, errors(source).get(0).location().line());
  }

  @Test
  void reportsEveryErrorWithItsTrail() {
    List<Diagnostic> errors =
        errors(
            ".macro m r /  v_add_f64 v[0:1], v[6:7], \\r / .endm /   m v[3:4] / .foo / s_branch x");
    assertEquals(
        List.of("t.s:2:28", "t.s:5:1", "t.s:6:1"),
        errors.stream().map(each -> each.location().toString()).toList());
    assertEquals("t.s:4:3", errors.get(0).location().outermost().toString());
    assertTrue(errors.get(0).toString().contains("v[3:4]\n" + " ".repeat(27) + "^\nt.s:4:3: note"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          .macro a / a / a / .endm / a => nested more than
          .macro a x / a \\x\\x / .endm / a 1 => characters
          .rept 1000000000000 / s_nop 0 / .endr => lines or
          .rept 10000 / .rept 10000 / .rept 10000 / x = 1 / .endr / .endr / .endr => lines or
          .fill 1<<62, 8, 1 => output larger
          a = b / b = a / .long a => depends on itself
          a: / a: => defined already
          .byte 256 => does not fit in 8 bits
          s_branch far / .zero 200000 / far: => a branch reaches
          .if later / .endif / later = 1 => 'later' is not defined
          .if 1 => no .endif
          .rept 2 => no .endr
          /* open => never closed
          .bss / s_nop 0 => only zeros
          .include "t.s" => may be included
          .amdgcn_target "amdgcn-amd-amdhsa--gfx90a" => this file is for gfx90a
          .amdhsa_kernel k / .amdhsa_next_free_vgpr 1 / .end_amdhsa_kernel => must be given
          .amdhsa_kernel k / .amdhsa_wavefront_size32 1 / .end_amdhsa_kernel => does not exist on gfx942
          .amdgpu_metadata / amdhsa.version: [1, 2] / .end_amdgpu_metadata => lacks amdhsa.kernels
          """)
  void refuses(String source, String reason) {
    String message = errors(source).get(0).message();
    assertTrue(message.contains(reason), message);
  }

  @Test
  void includesOnlyWhatTheCallerAllows(@TempDir Path folder) throws IOException {
    Path inside = Files.createDirectory(folder.resolve("in side"));
    Files.writeString(inside.resolve("a.inc"), ".byte N");
    Files.writeString(inside.resolve("self.inc"), ".include \"self.inc\"");
    Files.writeString(folder.resolve("other.inc"), ".byte 2");
    Assembler assembler =
        new Assembler(GFX942).define("N", 7).includes(Includes.within(List.of(inside)));
    assertEquals(
        "074e", hex(assembler, file(".include \"a.inc\" / .incbin \"a.inc\", 6"), ".text"));
    for (String name : List.of("../other.inc", "self.inc")) {
      assertThrows(
          SourceException.class, () -> assembler.assemble(file(".include \"" + name + "\"")));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gfx900, 64, '', 0a01ac008000000000000000",
    "gfx90a, 64, .amdhsa_accum_offset 4, 0501ac008000000000000000",
    "gfx1100, 32, '', 0500ace08000000000040000",
    "gfx1100, 64, '', 0a00ace08000000000000000",
  })
  void writesDescriptors(String name, int lanes, String extra, String words) {
    SourceFile source =
        file(
            "k: s_endpgm / .rodata / .amdhsa_kernel k / .amdhsa_next_free_vgpr k.vgprs / .amdhsa_next_free_sgpr 33 / "
                + extra
                + " / .end_amdhsa_kernel / k.vgprs = 41");
    assertEquals(
        words,
        hex(new Assembler(Targets.get(name).withWaveSize(lanes)), source, ".rodata")
            .substring(96, 120));
  }

  @Test
  void takesTheTargetFromTheFile() {
    byte[] object =
        new Assembler()
            .assemble(file(".amdgcn_target \"amdgcn-amd-amdhsa--gfx90a:xnack-\" / s_nop 0"));
    assertEquals("gfx90a:xnack-", CodeObject.of(object).target().id().toString());
    assertThrows(SourceException.class, () -> new Assembler().assemble(file("s_nop 0")));
  }

  @Test
  void refusesToLinkWhatALoaderCannotResolve() {
    Assembler assembler = new Assembler(GFX942);
    assertTrue(
        assertThrows(ObjectException.class, () -> assembler.build(file("s_mov_b32 s0, f@rel32@lo")))
            .getMessage()
            .contains("undefined symbol 'f'"));
    assertThrows(ObjectException.class, () -> assembler.build(file("f: s_mov_b32 s0, f@abs32@lo")));
  }

  @Test
  void printsAsLlvmDoes() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Assembler(GFX942)
        .print(file("a: v_mov_b32 v0, 1+2 / s_add_u32 s0, s0, a@rel32@lo+4"), out, true);
    assertEquals(
        """
        a:
        \tv_mov_b32_e32 v0, 3                     ; encoding: [0x83,0x02,0x00,0x7e]
        \ts_add_u32 s0, s0, a@rel32@lo+4          ; encoding: [0x00,0xff,0x00,0x80,A,A,A,A]
                                                ;   fixup A - offset: 4, value: a@rel32@lo+4, kind: FK_PCRel_4
        """,
        out.toString(StandardCharsets.UTF_8));
  }
}
