package org.gfxisa.kernel.waits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.gfxisa.Targets;
import org.gfxisa.kernel.source.Assembler;
import org.gfxisa.kernel.source.SourceException;
import org.gfxisa.kernel.source.SourceFile;
import org.junit.jupiter.api.Test;

class SourceWaitsTest {
  private static final Assembler ASSEMBLER = new Assembler(Targets.get("gfx942"));
  private static final String RCP = "v_rcp_f32 v1, v0\n";
  private static final String USE = "v_mul_f32 v2, v1, v3\n";
  private static final String NOP = "s_nop 0\n";

  private static String fix(String source) {
    return new String(
        SourceWaits.fix(ASSEMBLER, "k.s", source.getBytes(UTF_8), RuleSet.STANDARD), UTF_8);
  }

  private static List<Integer> lines(String source) {
    return SourceWaits.check(ASSEMBLER.list(SourceFile.of("k.s", source)), RuleSet.STANDARD)
        .stream()
        .map(found -> found.at().line())
        .toList();
  }

  @Test
  void otherLinesKeepTheirBytes() {
    String head = "\ufeff; \u0434\u0430\r\n\r\n\tV_RCP_F32 v1,v0   // one\r\n";
    assertEquals(head + "  s_nop 0\r\n  v_mul_f32 v2,v1,v3", fix(head + "  v_mul_f32 v2,v1,v3"));
  }

  @Test
  void aWaitGoesAfterALabelAndOutsideAComment() {
    assertEquals(RCP + "top:\n\t" + NOP + "\t" + USE, fix(RCP + "top: " + USE));
    assertEquals(
        RCP + "/* a\n\u00e9 */\n\t" + NOP + "\t" + USE, fix(RCP + "/* a\n\u00e9 */ " + USE));
    assertEquals(RCP + "\t" + NOP + "/* a: */ " + USE, fix(RCP + "/* a: */ " + USE));
  }

  @Test
  void aWaitGoesBeforeAMacroIfItCanAndElseInsideIt() {
    String use = ".macro use\n" + USE + ".endm\n";
    assertEquals(use + "use\n" + RCP + NOP + "use\n", fix(use + "use\n" + RCP + "use\n"));
    assertEquals(
        ".macro both\n" + RCP + NOP + USE + ".endm\nboth\nboth\n",
        fix(".macro both\n" + RCP + USE + ".endm\nboth\nboth\n"));
    assertEquals(
        RCP + ".rept 3\n" + NOP + USE + RCP + ".endr\n",
        fix(RCP + ".rept 3\n" + USE + RCP + ".endr\n"));
  }

  @Test
  void paddingCountsAndIsCountedAgainAfterItShrinks() {
    String second = "v_rcp_f32 v5, v0\n.p2align 4\n";
    String use = "v_mov_b32 v6, v5\n";
    assertEquals(List.of(2), lines(RCP + USE + second + use));
    assertEquals(RCP + NOP + USE + second + NOP + use, fix(RCP + USE + second + use));
  }

  @Test
  void anInstructionWrittenAsDataIsChecked() {
    String encoded = ".long 0x7e024500\n";
    assertEquals(encoded + NOP + USE, fix(encoded + USE));
    assertThrows(SourceException.class, () -> lines(RCP + ".long -1\n" + USE));
  }

  @Test
  void distancesThatAreNumbersAreCorrected() {
    assertEquals(
        "s_cbranch_scc0 3 ; skip\n" + RCP + NOP + USE + "s_endpgm\n",
        fix("s_cbranch_scc0 2 ; skip\n" + RCP + USE + "s_endpgm\n"));
    String address = "s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, %d\ns_addc_u32 s1, s1, 0\n";
    assertEquals(
        address.formatted(20) + RCP + NOP + USE + "s_endpgm\n",
        fix(address.formatted(16) + RCP + USE + "s_endpgm\n"));
    SourceException refusal =
        assertThrows(
            SourceException.class,
            () -> fix(".macro skip\ns_branch 2\n.endm\nskip\n" + RCP + USE + "s_endpgm\n"));
    assertTrue(refusal.getMessage().startsWith("k.s:2:1: error: "), refusal.getMessage());
  }

  @Test
  void aRelocationKeepsItsDistanceFromTheProgramCounter() {
    String head = "s_load_dword s4, s[8:9], 0\ns_getpc_b64 s[0:1]\n";
    String add = "s_add_u32 s4, s0, f@rel32@lo+4%1$s\ns_addc_u32 s5, s1, f@rel32@hi+12%1$s\n";
    assertEquals(
        head + "s_waitcnt lgkmcnt(0)\n" + add.formatted("+4"), fix(head + add.formatted("")));
  }

  @Test
  void routinesAreToldApart() {
    assertEquals(
        List.of(3),
        lines(
            ".type f,@function\nf:\nv_mov_b32 v0, 0\ns_setpc_b64 s[30:31]\n.type k,@function\nk:\nv_mov_b32 v0, 0\ns_endpgm\n"));
    assertEquals(List.of(4), lines(RCP + ".globl middle\nmiddle:\n" + USE + "s_endpgm\n"));
    assertEquals(List.of(5), lines(RCP + ".section .text.b,\"ax\"\n" + USE + ".text\n" + USE));
    assertEquals(List.of(), lines("ds_read_b32 v1, v0\ns_branch elsewhere\n" + USE));
  }
}
