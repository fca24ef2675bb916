package org.gfxisa.kernel.pipeline;

import static org.gfxisa.timing.TimingModel.DEFAULT;
import static org.gfxisa.timing.TimingModel.LLVM;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Register;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.timing.Timing;
import org.gfxisa.timing.TimingModel;
import org.gfxisa.timing.TimingTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulatorTest {
  private static final String LOAD = "global_load_dword v1, v[2:3], off";
  private static final String MFMA = "v_mfma_f32_16x16x4_f32 a[0:3], v0, v1, a[0:3]";

  private static List<Instruction> parse(Target target, String code) {
    return Arrays.stream(code.split(";", -1)).map(target::parse).toList();
  }

  private static Simulation run(String cpu, TimingModel model, String code, int iterations) {
    Target target = Targets.get(cpu);
    return Simulator.of(target, model).run(parse(target, code), iterations);
  }

  /** The first figure is llvm-mca 22's for the block's last instruction. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gfx942  | 80  | 80  | global_load_dwordx4 v[0:3], v[8:9], off; v_mov_b32 v4, v2
          gfx942  | 8   | 8   | v_exp_f32 v0, v9; v_mfma_f32_16x16x4_f32 a[0:3], v0, v1, a[0:3]
          gfx942  | 4   | 4   | v_rcp_f64 v[0:1], v[2:3]; v_add_f32 v4, v1, v1
          gfx942  | 3   | 3   | v_rcp_f64 v[0:1], v[2:3]; v_add_f64 v[4:5], v[2:3], v[2:3]
          gfx942  | 1   | 8   | s_nop 7; s_nop 0
          gfx942  | 1   | 2   | s_nop 0x11; s_nop 0
          gfx942  | 80  | 1   | global_load_dword v1, v[2:3], off; s_waitcnt lgkmcnt(0)
          gfx942  | 80  | 80  | flat_load_dword v1, v[2:3]; s_waitcnt lgkmcnt(0)
          gfx942  | 5   | 5   | ds_read_b32 v0, v9; ds_read_b32 v1, v9; s_waitcnt lgkmcnt(1)
          gfx942  | 2   | 6   | v_mov_b32 v0, 0; ds_read_b32 v1, v9; v_mov_b32 v0, v1
          gfx942  | 80  | 3   | global_load_dwordx2 v[0:1], v[8:9], off; v_mov_b32 v0, 0; v_not_b32 v1, 0; v_mov_b64 v[2:3], v[0:1]
          gfx1100 | 5   | 5   | v_cmp_eq_u32 vcc_lo, v0, v1; s_cbranch_vccz 0
          gfx900  | 1   | 8   | v_cmp_eq_f64 vcc, v[0:1], v[2:3]; s_mov_b32 s0, src_vccz
          gfx1100 | 2   | 2   | v_add_co_u32 v0, s0, v1, v2; s_mov_b32 s1, s0
          gfx1100 | 1   | 1   | v_sqrt_f16 v0.l, v1.l; v_mov_b16 v2.l, v0.h
          gfx1100 | 1   | 320 | global_load_b32 v1, v[2:3], off; s_waitcnt vmcnt(0)
          gfx1100 | 1   | 1   | global_store_b32 v[2:3], v1, off; s_waitcnt vmcnt(0)
          gfx1100 | 1   | 320 | global_store_b32 v[2:3], v1, off; s_waitcnt_vscnt null, 0
          gfx1100 | 2   | 1   | v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, v3; v_mov_b32 v4, v5
          gfx1100 | 1   | 32  | v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]; v_mov_b32 v30, 0
          gfx1100 | 5   | 16  | v_wmma_i32_16x16x16_iu4 v[0:7], v[8:9], v[16:17], v[0:7]; v_mov_b32 v30, v0
          gfx1030 | 320 | 320 | global_store_dword v[2:3], v1, off; s_waitcnt_vscnt null, 0
          gfx1030 | 320 | 1   | global_load_dword v1, v[2:3], off; s_waitcnt lgkmcnt(0)
          gfx1201 | 315 | 1   | global_load_b32 v1, v[2:3], off; v_mov_b32 v4, 0
          gfx1201 | 318 | 21  | global_load_b32 v1, v[2:3], off; ds_load_b32 v0, v9; s_wait_loadcnt_dscnt 0x100
          gfx1201 | 318 | 320 | global_load_b32 v1, v[2:3], off; s_wait_loadcnt 0
          gfx1201 | 1   | 101 | s_nop 0xe4; s_nop 0
          gfx950  | 4   | 8   | v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:11], v[16:23], v[0:3] cbsz:4; v_mov_b32 v30, v0
          gfx950  | 4   | 4   | v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:11], v[16:21], v[0:3] cbsz:4 blgp:2; v_mov_b32 v30, v0
          """)
  void issuesTheLastInstructionAt(String cpu, long llvm, long documented, String code) {
    Simulation theirs = run(cpu, LLVM, code, 1);
    assertEquals(llvm, theirs.issueCycle(0, theirs.blockSize() - 1));
    assertEquals(documented, run(cpu, DEFAULT, code, 1).issueCycle(0, theirs.blockSize() - 1));
  }

  @Test
  void reportsTotals() {
    Simulation result = run("gfx942", DEFAULT, MFMA + ";v_add_co_u32 v4, vcc, v5, v6", 10);
    assertEquals(81, result.totalCycles());
    assertEquals(4 * 81, result.totalClocks());
    assertEquals(30, result.microOps());
    assertEquals(20 / 81.0, result.ipc());
    assertEquals(8, result.blockThroughput());
    assertEquals(1, result.pressure().get("HWSALU"));
    assertEquals(8, result.finishCycle(0, 0));
  }

  @Test
  void saysWhyEachInstructionStalled() {
    String other = "v_mfma_f32_16x16x4_f32 a[4:7], v0, v1, a[4:7]";
    String read = "v_accvgpr_read_b32 v9, a5";
    Simulation result =
        run("gfx942", DEFAULT, String.join(";", LOAD, "s_waitcnt vmcnt(0)", MFMA, other, read), 3);
    assertEquals(Optional.empty(), result.stall(0, 0));
    assertEquals(79, result.stall(0, 1).orElseThrow().cycles());
    assertEquals(
        List.of(
            new Stall(1, 3 * 79, new Stall.OnCounter("vmcnt"), 0, 0),
            new Stall(3, 3 * 7, new Stall.OnResource("HWXDL"), 2, 0),
            new Stall(4, 3 * 7, new Stall.OnRegister(Register.a(5)), 3, 0)),
        result.stalls());
  }

  @Test
  void skipsToTheEndOfManyIterations() {
    // Four loads are in flight at a time, so the pattern is four iterations long.
    int iterations = Simulator.MAX_ITERATIONS;
    Simulation result = run("gfx942", DEFAULT, LOAD + ";s_waitcnt vmcnt(3)", iterations);
    assertEquals(81L * iterations / 4 + 6, result.totalCycles());
    assertEquals(new Stall.OnCounter("vmcnt"), result.stalls().get(0).cause());
    assertEquals(3, result.stalls().get(0).iterationsBack());
  }

  @Test
  void answersASchedulerWithoutChanging() {
    Target target = Targets.get("gfx942");
    Pipeline pipeline = Simulator.of(target).pipeline();
    assertEquals(0, pipeline.totalCycles());
    assertEquals(0, pipeline.issue(target.parse(LOAD)));
    Instruction use = target.parse("v_mov_b32 v0, v1");
    Instruction free = target.parse("v_mov_b32 v5, v6");
    assertEquals(80, pipeline.earliest(use));
    assertEquals(1, pipeline.earliest(free));
    assertEquals(Optional.empty(), pipeline.stall(free));
    assertEquals(1, pipeline.issue(free));
    assertEquals(
        Optional.of(new Stall(2, 78, new Stall.OnRegister(Register.v(1)), 0, 0)),
        pipeline.stall(use));
    assertEquals(80, pipeline.issue(use));
    assertEquals(81, pipeline.now());
    assertEquals(82, pipeline.totalCycles());
  }

  @Test
  void blamesTheLastOfTwoWritesThatEndTogether() {
    Target target = Targets.get("gfx942");
    Pipeline pipeline = Simulator.of(target).pipeline();
    pipeline.issue(target.parse("ds_read_b32 v0, v9"));
    assertEquals(5, pipeline.earliest(target.parse("ds_write_b128 v9, v[0:3]")));
    pipeline.issue(target.parse("v_rcp_f32 v0, v9"));
    assertEquals(
        Optional.of(new Stall(2, 3, new Stall.OnRegister(Register.v(0)), 1, 0)),
        pipeline.stall(target.parse("v_mov_b32 v4, v0")));
  }

  @ParameterizedTest
  @EnumSource(TimingModel.class)
  void aLongRunAndTheRunsAfterItKeepTime(TimingModel model) {
    Target target = Targets.get("gfx1100");
    Simulator simulator = Simulator.of(target, model);
    List<Instruction> block =
        parse(target, "global_load_b128 v[0:3], v[2:3], off; v_add_f16 v4.h, v0.l, v0.l");
    Pipeline pipeline = simulator.pipeline();
    for (int i = 0; i < 10_000; i++) {
      assertEquals(321L * i, pipeline.issue(block.get(0)));
      assertEquals(2L * i, pipeline.stall(block.get(1)).orElseThrow().producer());
      assertEquals(321L * i + 320, pipeline.issue(block.get(1)));
      assertEquals(326, simulator.run(block, 1).totalCycles());
    }
  }

  @Test
  void pricesInstructionsAndForms() {
    Target target = Targets.get("gfx942");
    TimingTable table = TimingTable.of(target);
    Timing mfma = table.timing(target.parse(MFMA));
    assertEquals(32, table.toClocks(mfma.latency()));
    assertEquals(4, mfma.readDelay());
    assertEquals(Map.of("HWXDL", 8), mfma.resourceCycles());
    Timing load = table.timing(target.parse(LOAD).form());
    assertTrue(load.mayLoad() && !load.mayStore());
    assertEquals(
        table.timing(target.parse("s_nop 0")), table.timing(target.parse("s_nop 5").form()));
  }

  @Test
  void refusesWhatCannotBeRun() {
    Target target = Targets.get("gfx942");
    Simulator simulator = Simulator.of(target);
    List<Instruction> block = parse(target, LOAD);
    assertThrows(SimulationException.class, () -> simulator.run(List.of(), 1));
    assertThrows(SimulationException.class, () -> simulator.run(block, 0));
    assertThrows(SimulationException.class, () -> simulator.run(block, Integer.MAX_VALUE));
    assertThrows(SimulationException.class, () -> simulator.run(block, 1 << 26, 1 << 26));
    List<Instruction> foreign = parse(Targets.get("gfx1100"), "s_nop 0");
    assertThrows(InstructionException.class, () -> simulator.run(foreign, 1));
  }
}
