package org.gfxisa.kernel.waits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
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
    return check(source).stream().map(found -> found.at().line()).toList();
  }

  /** The findings, which must be the same whether or not the text is kept. */
  private static List<SourceWaits.Located> check(String source) {
    SourceFile file = SourceFile.of("k.s", source);
    List<SourceWaits.Located> found = new ArrayList<>();
    SourceWaits.check(ASSEMBLER, file, RuleSet.STANDARD, found::add);
    assertEquals(SourceWaits.check(ASSEMBLER.list(file), RuleSet.STANDARD), found);
    return found;
  }

  private static String function(String name) {
    return ".globl " + name + "\n" + name + ":\n";
  }

  @Test
  void aBranchJoinsTwoRoutines() {
    String load = "ds_read_b32 v1, v0\n";
    String middle = function("b") + "s_endpgm\n";
    String use = "there:\n" + USE + "s_endpgm\n";
    assertEquals(List.of(9), lines(load + "s_branch there\n" + middle + function("c") + use));
    assertEquals(List.of(2), lines(use + middle + function("c") + load + "s_branch there\n"));
    assertEquals(
        "s_branch 4\n" + function("b") + RCP + NOP + USE + "s_endpgm\n" + function("c") + USE,
        fix("s_branch 3\n" + function("b") + RCP + USE + "s_endpgm\n" + function("c") + USE));
  }

  @Test
  void sitesCountFromTheStartOfTheSection() {
    Finding.Site at = check("s_endpgm\n" + function("b") + RCP + USE).get(0).finding().at();
    assertEquals(List.of(2, 8), List.of(at.index(), at.offset()));
  }

  @Test
  void anUnknownAddressIsRefusedIfALaterRoutineGrows() {
    String source = "s_getpc_b64 s[0:1]\ns_endpgm\n" + function("b") + RCP + USE;
    String message = assertThrows(SourceException.class, () -> fix(source)).getMessage();
    assertTrue(message.startsWith("k.s:1:1: ") && message.endsWith("s[0:1]\n^"), message);
  }

  @Test
  void aCallToAnotherFileIsNoEntry() {
    assertEquals(List.of(), lines(NOP + "s_call_b64 s[30:31], elsewhere\ns_endpgm\n"));
  }

  @Test
  void linesAreQuotedFromAnywhereInALongFile() {
    String filler = ("; " + "\u00e9".repeat(500) + "\r\n").repeat(3000);
    String source =
        "\ufeff ds_read_b32 v5, v0\r\n" + filler + RCP + USE + filler + "v_mov_b32 v6, v5 ; last";
    List<SourceWaits.Located> found = check(source);
    assertEquals("v_mov_b32 v6, v5 ; last", found.get(1).at().text());
    assertEquals(" ds_read_b32 v5, v0", found.get(1).after().text());
    assertEquals(
        source
            .replace(USE, NOP + USE)
            .replace("v_mov_b32 v6", "s_waitcnt lgkmcnt(0)\r\nv_mov_b32 v6"),
        fix(source));
  }

  @Test
  void aFileThatChangesIsNotFixed() {
    String[] text = {RCP + USE};
    SourceFile file = SourceFile.of("k.s", () -> new ByteArrayInputStream(text[0].getBytes(UTF_8)));
    SourceFile fixed = SourceWaits.fix(ASSEMBLER, file, RuleSet.STANDARD);
    for (String other : List.of(USE + RCP, RCP, RCP + USE + USE)) {
      text[0] = other;
      assertThrows(IOException.class, () -> fixed.open().readAllBytes());
    }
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
