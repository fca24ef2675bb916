package org.gfxisa.kernel.waits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Register;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.Targets;
import org.gfxisa.kernel.flow.Code;
import org.gfxisa.kernel.flow.CodeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitsTest {
  private static final Target GFX942 = Targets.get("gfx942");
  private static final String HAZARD = "v_rcp_f32 v1, v0; v_mul_f32 v2, v1, v3";
  private static final String CURED = "v_rcp_f32 v1, v0; s_nop 0; v_mul_f32 v2, v1, v3";

  private static Code kernel(String text) {
    return Code.ofKernel(GFX942, Snippets.parse(GFX942, text));
  }

  private static Code function(String text) {
    return Code.ofFunction(GFX942, Snippets.parse(GFX942, text));
  }

  private static void assertFixed(String expected, Code code) {
    assertEquals(Snippets.parse(code.target(), expected), Waits.fix(code).instructions());
  }

  @Test
  void aFindingNamesBothInstructionsTheRegisterAndTheGap() {
    Finding finding =
        Waits.check(
                kernel("v_readfirstlane_b32 s3, v0; s_nop 1; buffer_load_dword v1, off, s[0:3], 0"))
            .get(0);
    assertEquals(0, finding.after().index());
    assertEquals(8, finding.at().offset());
    assertEquals(Register.s(3), finding.register());
    assertEquals(new Finding.Distance(2, 5, "wait state"), finding.need());
    assertEquals(
        "'buffer_load_dword v1, off, s[0:3], 0' needs 5 wait states after 'v_readfirstlane_b32 s3, v0' because of s3, and has 2; insert 's_nop 2' before it [sgpr-vmem]",
        finding.message());
  }

  @Test
  void aWaitAfterTheUseIsTooLate() {
    List<Finding> findings =
        Waits.check(
            kernel(
                "global_load_dword v0, v[2:3], off; 2*v_add_f32 v1, v0, v0; s_waitcnt vmcnt(0)"));
    assertEquals(1, findings.size());
    assertEquals(1, findings.get(0).at().index());
    assertEquals(new Finding.Count("vmcnt", 0), findings.get(0).need());
  }

  @Test
  void theWorstPathDecides() {
    String load =
        "global_load_dword v0, v[2:3], off; s_cbranch_scc1 2; global_load_dword v1, v[2:3], off; ";
    assertFixed(load + "s_waitcnt vmcnt(0); v_mov_b32 v4, v0", kernel(load + "v_mov_b32 v4, v0"));
    String write = "v_readfirstlane_b32 s3, v0; s_cbranch_scc1 1; s_nop 7; ";
    assertFixed(
        write + "s_nop 3; buffer_load_dword v1, off, s[0:3], 0",
        kernel(write + "buffer_load_dword v1, off, s[0:3], 0"));
  }

  @Test
  void aLoadReachesTheNextTimeRoundALoop() {
    assertFixed(
        "s_waitcnt lgkmcnt(1); v_mov_b32 v4, v0; ds_read_b32 v0, v8; ds_read_b32 v1, v8; s_cbranch_scc1 -7",
        kernel("v_mov_b32 v4, v0; ds_read_b32 v0, v8; ds_read_b32 v1, v8; s_cbranch_scc1 -6"));
  }

  @Test
  void waitsThatMakeEachOtherSpareInALoopAreNotAllKept() {
    Code code =
        kernel(
            "s_load_dword s0, s[8:9], 0; s_mov_b32 s4, s2; s_load_dword s1, s[8:9], 0; s_mov_b32 s4, s0; s_load_dword s2, s[8:9], 0; s_mov_b32 s4, s1; s_cbranch_scc1 -10");
    assertEquals(2, Waits.check(code).size());
    assertEquals(List.of(), Waits.check(Waits.fix(code).toCode()));
  }

  @Test
  void aFunctionWaitsForItsCallerAndBeforeItReturns() {
    Finding entry = Waits.check(function("v_mov_b32 v0, v1; s_setpc_b64 s[30:31]")).get(0);
    assertEquals("entry", entry.rule());
    assertNull(entry.after());
    assertEquals("s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)", Snippets.print(entry.fix()));
    String body = "s_waitcnt 0; global_load_dword v0, v[2:3], off; ";
    assertFixed(
        body + "s_waitcnt vmcnt(0); s_setpc_b64 s[30:31]", function(body + "s_setpc_b64 s[30:31]"));
    assertEquals("return", Waits.check(function(body + "s_setpc_b64 s[30:31]")).get(0).rule());
  }

  @Test
  void aCalleeWaitsButALocalSubroutineDoesNot() {
    String load = "global_load_dword v0, v[2:3], off; ";
    assertEquals(
        List.of(),
        Waits.check(kernel(load + "s_swappc_b64 s[30:31], s[4:5]; v_mov_b32 v1, v0; s_endpgm")));
    List<Finding> findings =
        Waits.check(
            kernel(load + "s_call_b64 s[4:5], 2; v_mov_b32 v1, v0; s_endpgm; s_setpc_b64 s[4:5]"));
    assertEquals(List.of(2), findings.stream().map(finding -> finding.at().index()).toList());
  }

  @Test
  void safeCodeIsLeftAlone() {
    Code code = kernel("s_getpc_b64 s[0:1]; s_nop 7; s_waitcnt 0; " + CURED);
    assertFalse(Waits.fix(code).isChanged());
    assertArrayEquals(code.toBytes(), Waits.fix(code).toBytes());
  }

  @Test
  void branchesKeepTheirTargetsAndEverythingCanBeFoundAgain() {
    Code code = kernel("s_cbranch_scc0 3; " + HAZARD + "; s_cbranch_scc1 -2; s_endpgm");
    assertFixed("s_cbranch_scc0 4; " + CURED + "; s_cbranch_scc1 -3; s_endpgm", code);
    FixedCode fixed = Waits.fix(code);
    assertEquals(
        List.of(3, 12, 8, 24),
        List.of(
            fixed.indexOf(2), fixed.offsetOf(2), fixed.labelOffsetOf(2), fixed.labelOffsetOf(5)));
  }

  @Test
  void aBranchThatWouldNoLongerReachIsRefused() {
    Code code = kernel("s_cbranch_scc0 32767; " + HAZARD + "; 32765*s_nop 0; s_endpgm");
    assertEquals(0, assertThrows(CodeException.class, () -> Waits.fix(code)).offset());
  }

  @Test
  void aBranchToWhatTheCodeWouldGrowOverIsRefused() {
    assertThrows(
        CodeException.class, () -> Waits.fix(kernel("s_cbranch_scc0 5; " + HAZARD + ";" + HAZARD)));
  }

  @Test
  void anOffsetFromTheProgramCounterIsCorrectedOrRefused() {
    String address = "s_getpc_b64 s[0:1]; s_add_u32 s0, s0, lit(%d); s_addc_u32 s1, s1, 0; ";
    assertFixed(
        address.formatted(24) + CURED + "; s_endpgm",
        kernel(address.formatted(20) + HAZARD + "; s_endpgm"));
    assertThrows(
        CodeException.class,
        () -> Waits.fix(kernel("s_getpc_b64 s[0:1]; s_add_u32 s0, s0, s2; " + HAZARD)));
  }

  @Test
  void aLongJumpIsFollowed() {
    Code code =
        kernel(
            "ds_read_b32 v0, v1; s_getpc_b64 s[0:1]; s_add_u32 s0, s0, 16; s_addc_u32 s1, s1, 0; s_setpc_b64 s[0:1]; s_endpgm; v_mov_b32 v2, v0");
    assertEquals(6, Waits.check(code).get(0).at().index());
  }

  @Test
  void aClauseEndsBeforeAWait() {
    Target target = Targets.get("gfx1100");
    String loads = "global_load_b32 v0, v8, s[0:1]; global_load_b32 v1, v8, s[0:1]; ";
    assertFixed(
        "s_clause 1; " + loads + "s_waitcnt vmcnt(1); global_load_b32 v2, v0, s[0:1]",
        Code.ofKernel(
            target,
            Snippets.parse(target, "s_clause 2; " + loads + "global_load_b32 v2, v0, s[0:1]")));
  }

  private static byte[] withData(String text) {
    byte[] code = kernel(text).toBytes();
    byte[] longer = Arrays.copyOf(code, code.length + 4);
    Arrays.fill(longer, code.length, longer.length, (byte) -1);
    return longer;
  }

  @Test
  void dataIsKeptUnlessItWouldRun() {
    assertArrayEquals(
        withData(CURED + "; s_endpgm; " + HAZARD),
        Waits.fix(Code.ofKernel(GFX942, withData(HAZARD + "; s_endpgm; " + HAZARD))).toBytes());
    assertEquals(
        8,
        assertThrows(
                CodeException.class, () -> Waits.check(Code.ofKernel(GFX942, withData(HAZARD))))
            .offset());
  }

  @ParameterizedTest
  @CsvSource({
    "gfx942, ds_write_b32 v0 v1, s_barrier",
    "gfx942, global_load_lds_dword v[0:1] off, s_barrier",
    "gfx1100, ds_load_b32 v0 v1, s_barrier",
    "gfx1201, ds_store_b32 v0 v1, s_barrier_signal -1"
  })
  void whereLlvmLeavesLdsUnfinishedAtABarrierThatIsFoundOnRequest(
      String name, String access, String barrier) {
    Target target = Targets.get(name);
    Code code = Code.ofKernel(target, Snippets.parse(target, access + ";" + barrier));
    assertEquals(List.of(), Waits.check(code));
    assertEquals(
        List.of("barrier"),
        Waits.check(code, RuleSet.STANDARD.with("barrier")).stream().map(Finding::rule).toList());
  }

  @Test
  void rulesThatWaitForTheSameAccessAreChosenApart() {
    Code code = kernel("global_load_lds_dword v[0:1], off; ds_read_b32 v2, v3; s_barrier");
    assertEquals("lds-dma", Waits.check(code, RuleSet.STANDARD.with("barrier")).get(0).rule());
    assertEquals(
        2,
        Waits.check(code, RuleSet.STANDARD.with("barrier").without("lds-dma")).get(0).at().index());
  }

  @Test
  void wrongArgumentsAreRefused() {
    assertTrue(
        assertThrows(
                TargetException.class,
                () -> Waits.check(kernel(HAZARD), RuleSet.STANDARD.without("trans")))
            .getMessage()
            .contains("trans-use"));
    List<Instruction> foreign = Snippets.parse(Targets.get("gfx1100"), "v_mul_f32 v2, v1, v3");
    assertThrows(InstructionException.class, () -> Code.ofKernel(GFX942, foreign));
    assertEquals(List.of(), Waits.check(Code.ofKernel(GFX942, new byte[0])));
  }
}
