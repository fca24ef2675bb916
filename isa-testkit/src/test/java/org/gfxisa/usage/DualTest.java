package org.gfxisa.usage;

import static org.gfxisa.usage.Fixtures.GFX1100;
import static org.gfxisa.usage.Fixtures.GFX942;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Optional;
import org.gfxisa.Instruction;
import org.gfxisa.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** VOPD: two instructions in one. */
class DualTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          v_mul_f32 v0, v1, v2             # v_mov_b32 v3, s4             # v_dual_mul_f32 v0, v1, v2 :: v_dual_mov_b32 v3, s4
          v_cndmask_b32 v0, v1, v2, vcc_lo # v_and_b32 v3, 7, v4          # v_dual_cndmask_b32 v0, v1, v2 :: v_dual_and_b32 v3, 7, v4
          v_fmaak_f32 v0, v1, v2, 0x1234   # v_add_f32 v3, 0x1234, v4     # v_dual_fmaak_f32 v0, v1, v2, 0x1234 :: v_dual_add_f32 v3, 0x1234, v4
          v_dot2_f32_bf16 v0, v1, v2, v0   # v_fmac_f32 v3, v4, v5        # v_dual_dot2acc_f32_bf16 v0, v1, v2 :: v_dual_fmac_f32 v3, v4, v5
          v_mov_b32 v0, v1                 # v_mov_b32 v1, v2             # v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2
          """)
  void pairsAndComesApart(String firstText, String secondText, String dualText) {
    Instruction first = GFX1100.parse(firstText);
    Instruction second = GFX1100.parse(secondText);
    Instruction dual = GFX1100.parse(dualText);

    assertEquals(Optional.of(dual), GFX1100.pair(first, second));
    assertEquals(List.of(first, second), dual.components());
    assertEquals(List.of(first), first.components());
  }

  @Test
  void swapsAHalfThatCanOnlyBeSecond() {
    assertEquals(
        "Optional[v_dual_mul_f32 v3, v4, v5 :: v_dual_and_b32 v0, v1, v2]",
        pair(GFX1100, "v_and_b32 v0, v1, v2", "v_mul_f32_e64 v3, v4, v5").toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          both destinations even   # v_mul_f32 v0, v1, v2           # v_add_f32 v4, v6, v7
          first sources' bank      # v_mul_f32 v0, v1, v2           # v_add_f32 v3, v5, v7
          second sources' bank     # v_mul_f32 v0, v1, v2           # v_add_f32 v3, v4, v6
          the second reads the 1st # v_mul_f32 v0, v1, v2           # v_add_f32 v3, v0, v7
          two literals             # v_mul_f32 v0, 0x1234, v2       # v_add_f32 v3, 0x1235, v7
          a modifier               # v_mul_f32 v0, v1, v2 clamp     # v_add_f32 v3, v4, v7
          an input modifier        # v_mul_f32 v0, -v1, v2          # v_add_f32 v3, v4, v7
          DPP                      # v_mul_f32 v0, v1, v2 row_shl:1 # v_add_f32 v3, v4, v7
          another mask than VCC    # v_cndmask_b32 v0, v1, v2, s0   # v_add_f32 v3, v4, v7
          an addend of its own     # v_dot2_f32_bf16 v0, v1, v2, v8 # v_add_f32 v3, v4, v7
          neither can be first     # v_and_b32 v0, v1, v2           # v_and_b32 v3, v4, v7
          no dual opcode           # s_nop 0                        # v_add_f32 v3, v4, v7
          """)
  void doesNotPair(String reason, String first, String second) {
    assertEquals(Optional.empty(), pair(GFX1100, first, second), reason);
  }

  @Test
  void onlyWave32Pairs() {
    for (Target target : List.of(GFX1100.withWaveSize(64), GFX942)) {
      assertEquals(Optional.empty(), pair(target, "v_mov_b32 v0, v1", "v_mov_b32 v3, v2"));
    }
  }

  @Test
  void aHalfThatNoOrdinaryInstructionMatchesStaysInItsDual() {
    Instruction dual = GFX1100.parse("v_dual_mov_b32 v0, src_lds_direct :: v_dual_mov_b32 v1, v3");

    assertEquals(List.of(dual), dual.components());
  }

  private static Optional<Instruction> pair(Target target, String first, String second) {
    return target.pair(target.parse(first), target.parse(second));
  }
}
