package org.gfxisa.kernel.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.gfxisa.IsaException;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.kernel.object.CodeObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetTest {
  private static final Target GFX942 = Targets.get("gfx942");

  private static SourceFile file(String lines) {
    return SourceFile.of("a.s", lines.replace('|', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          .rept 999|.long a, a, a|.endr                                 > 1000 lines
          .rept 400|.pushsection .data|.endr                            > 1000 lines
          .rept 200|.section .text.a\\+|.endr               > 1000 lines
          .section .text.a|.p2align 16|.section .text.b|.p2align 16     > 100000 bytes
          .bss|.zero 0x1000000000000|.section .bss.b|.zero 1                    > 281474976710656 bytes
          .fill 100001                                                  > 100000 bytes
          """)
  void countsWhatAShortFileMakes(String source, String limit) {
    Assembler assembler = new Assembler(GFX942).maxExpansion(1000).maxOutput(100_000);
    String message =
        assertThrows(SourceException.class, () -> assembler.build(file(source))).getMessage();
    assertTrue(message.contains(limit), message);
  }

  @Test
  void doesNotCountWhatTheMainFileSpellsOut() {
    byte[] object = new Assembler(GFX942).maxExpansion(0).build(file("s_branch a|a: s_endpgm"));
    assertEquals(8, CodeObject.of(object).section(".text").orElseThrow().remaining());
  }

  @Test
  void refusesEndlessConditionsAndHugeListings() {
    Assembler assembler = new Assembler(GFX942);
    assertTrue(
        assertThrows(SourceException.class, () -> assembler.build(file(".rept 99999|.if 1|.endr")))
            .getMessage()
            .contains("nested"));
    assertThrows(SourceException.class, () -> assembler.list(file(".zero 1 << 25")));
  }

  @Test
  void errorsInALongLineShareItsText() {
    String name = ".L" + "x".repeat(5000);
    List<Diagnostic> errors =
        assertThrows(
                SourceException.class,
                () ->
                    new Assembler(GFX942).build(file("s_nop 0|.long " + name + ", " + name + "|")))
            .diagnostics();
    assertSame(errors.get(0).location().text(), errors.get(1).location().text());
    assertTrue(errors.get(0).message().length() < 1100);
  }

  @Test
  void refusesTheTextOfAnEndlessExpression() {
    SourceInstruction first =
        new Assembler(GFX942)
            .list(file("s_mov_b32 s0, a" + "+a".repeat(5000)))
            .instructions()
            .get(0);
    assertThrows(IsaException.class, () -> first.text(GFX942));
  }
}
