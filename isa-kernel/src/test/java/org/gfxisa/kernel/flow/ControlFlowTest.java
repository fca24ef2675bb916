package org.gfxisa.kernel.flow;

import static org.gfxisa.Register.s;
import static org.gfxisa.Register.v;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.gfxisa.Instruction;
import org.gfxisa.RegisterFile;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.junit.jupiter.api.Test;

class ControlFlowTest {
  private static final Target TARGET = Targets.get("gfx942");

  private static ControlFlow flow(String... lines) {
    return ControlFlow.of(Code.ofKernel(TARGET, Arrays.stream(lines).map(TARGET::parse).toList()));
  }

  private static List<Integer> indices(List<Block> blocks) {
    return blocks.stream().map(Block::index).toList();
  }

  @Test
  void blocksAndEdges() {
    ControlFlow flow =
        flow(
            "s_cbranch_scc0 2",
            "s_nop 0",
            "s_branch 1",
            "s_swappc_b64 s[30:31], s[0:1]",
            "s_endpgm",
            "s_setpc_b64 s[30:31]");
    assertEquals(
        List.of(List.of(2, 1), List.of(3), List.of(3), List.of(), List.of()),
        flow.blocks().stream().map(block -> indices(block.successors())).toList());
    assertEquals(
        "[LOCAL, LOCAL, CALL, END, RETURN]",
        flow.blocks().stream().map(Block::exit).toList().toString());
    assertEquals(List.of(1, 2), indices(flow.predecessors(flow.blockOf(4))));
    assertFalse(flow.blockOf(5).isReachable());
    assertEquals(List.of(), flow.loops());
  }

  @Test
  void loopsNest() {
    List<Loop> loops =
        flow("s_nop 0", "s_nop 0", "s_nop 0", "s_cbranch_scc0 -2", "s_cbranch_scc1 -4", "s_endpgm")
            .loops();
    assertEquals(
        List.of(List.of(1, 2, 3), List.of(2)),
        loops.stream().map(loop -> indices(loop.blocks())).toList());
    assertEquals(loops.get(0), loops.get(1).parent().orElseThrow());
    assertEquals(2, loops.get(1).depth());
    assertEquals(List.of(3), indices(loops.get(0).latches()));
    assertTrue(loops.get(0).isReducible());
  }

  @Test
  void aLoopWithTwoWaysInIsFoundAndABackwardJumpNeedNotBeOne() {
    List<Loop> loops = flow("s_cbranch_scc0 1", "s_nop 0", "s_cbranch_scc1 -2", "s_endpgm").loops();
    assertEquals(List.of(1, 2), indices(loops.get(0).blocks()));
    assertFalse(loops.get(0).isReducible());
    assertEquals(List.of(), flow("s_branch 1", "s_endpgm", "s_branch -2").loops());
  }

  @Test
  void aLongChainOfBlocksNeedsNoDeepStack() {
    List<Instruction> code =
        new ArrayList<>(Collections.nCopies(100_000, TARGET.parse("s_cbranch_scc0 -1")));
    ControlFlow flow = ControlFlow.of(Code.ofKernel(TARGET, code));
    assertEquals(100_000, flow.loops().size());
  }

  @Test
  void aValueLivesRoundALoop() {
    ControlFlow flow =
        flow(
            "v_mov_b32 v1, 0",
            "v_mul_f32 v2, s0, v0",
            "v_add_f32 v1, v1, v2",
            "s_cbranch_scc0 -3",
            "ds_write_b32 v3, v1",
            "s_endpgm");
    Liveness liveness = Liveness.of(flow);
    RegisterSet entry = liveness.liveIn(flow.blockOf(0));
    assertEquals(List.of(v(0), v(3), s(0)), entry.registers().subList(0, 3));
    assertTrue(liveness.liveOut(flow.blockOf(3)).overlaps(v(0)));
    assertTrue(liveness.liveBefore(2).overlaps(v(2)));
    assertFalse(liveness.liveAfter(2).overlaps(v(2)));
    assertEquals(2, liveness.liveBefore(4).count(RegisterFile.VGPR));
    assertEquals(new Liveness.Pressure(4, 1), liveness.peak(RegisterFile.VGPR));
  }

  @Test
  void aPartialWriteEndsNoLifeAndAReturnReadsItsResults() {
    ControlFlow flow =
        flow(
            "v_mov_b32 v0, 0",
            "v_writelane_b32 v0, s0, 1",
            "v_mov_b32 v40, 0",
            "s_setpc_b64 s[30:31]");
    assertEquals(RegisterSet.of(v(0), s(30, 31)), Liveness.of(flow).liveBefore(3));
    assertTrue(Liveness.of(flow).liveAfter(0).overlaps(v(0)));
    assertEquals(RegisterSet.of(v(40)), Liveness.of(flow, RegisterSet.of(v(40))).liveAfter(3));
  }

  @Test
  void edgesFromEveryReturnToEveryCallAreLimited() {
    Target target = Targets.get("gfx942");
    List<Instruction> code = new ArrayList<>();
    for (int i = 0; i < 2100; i++) {
      code.add(target.parse("s_call_b64 s[0:1], 0"));
      code.add(target.parse("s_setpc_b64 s[0:1]"));
    }
    assertThrows(CodeException.class, () -> ControlFlow.of(Code.ofKernel(target, code)));
  }
}
