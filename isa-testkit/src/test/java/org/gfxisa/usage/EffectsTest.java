package org.gfxisa.usage;

import static org.gfxisa.usage.Fixtures.GFX1100;
import static org.gfxisa.usage.Fixtures.GFX942;
import static org.gfxisa.usage.Fixtures.assertContains;
import static org.gfxisa.usage.Fixtures.target;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.gfxisa.Form;
import org.gfxisa.Instruction;
import org.gfxisa.RegisterEffect;
import org.gfxisa.Target;
import org.gfxisa.Usage;
import org.gfxisa.testkit.IsaArbitraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Letters: r is read, w written, p partly, e early, i indexed by M0. Implicit ones are in (). */
class EffectsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942     # s_add_u32 s0, s1, 5                # s0:w s1:r (src_scc:w)
          gfx942     # s_addc_u32 s0, s1, s2              # s0:w s1:r s2:r (src_scc:rw)
          gfx942     # s_and_saveexec_b64 s[0:1], vcc     # s[0:1]:w vcc:r (exec:rw) (src_scc:w)
          gfx1100    # s_and_saveexec_b32 s0, vcc_lo      # s0:w vcc_lo:r (exec_lo:rw) (src_scc:w)
          gfx942     # s_cbranch_scc0 1                   # (src_scc:r)
          gfx942     # s_cbranch_vccz 1                   # (vcc:r)
          gfx1100    # s_cbranch_execz 1                  # (exec_lo:r)
          gfx1100/64 # s_cbranch_execz 1                  # (exec:r)
          gfx942     # v_add_f32 v0, -v1, s2              # v0:w v1:r s2:r (exec:r) (mode:r)
          gfx942     # v_addc_co_u32 v0, vcc, v1, v2, vcc # v0:w vcc:w v1:r v2:r vcc:r (exec:r)
          gfx942     # v_cmpx_lt_i32 vcc, v1, v2          # vcc:w v1:r v2:r (exec:rw)
          gfx1100    # v_cmpx_lt_i32 v1, v2               # v1:r v2:r (exec_lo:rw)
          gfx1100    # v_div_fmas_f32 v0, v1, v2, v3      # v0:w v1:r v2:r v3:r (exec_lo:r) (mode:r) (vcc_lo:r)
          gfx1100    # v_add_co_u32 v0, null, v1, v2      # v0:w v1:r v2:r (exec_lo:r)
          gfx942     # global_load_lds_dword v[2:3], off  # v[2:3]:r (exec:r) (m0:r)
          gfx942     # s_sendmsg sendmsg(MSG_INTERRUPT)   # (exec:r) (m0:r)
          gfx1100    # s_round_mode 1                     # (mode:wp)
          """)
  void implicit(String target, String text, String expected) {
    assertEquals(expected, describe(target(target).parse(text).effects()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942  # v_fmac_f32 v0, v1, v2                                     # v0:rw v1:r v2:r
          gfx942  # s_addk_i32 s0, 1                                          # s0:rw
          gfx942  # s_bitset1_b32 s0, 3                                       # s0:rw
          gfx1100 # v_swap_b32 v0, v1                                         # v0:rw v1:rw
          gfx942  # buffer_atomic_add v0, off, s[4:7], 0                      # v0:r s[4:7]:r
          gfx942  # buffer_atomic_add v0, off, s[4:7], 0 sc0                  # v0:rw s[4:7]:r
          gfx942  # global_store_dword v[0:1], a2, off                        # v[0:1]:r a2:r
          gfx942  # v_smfmac_f32_16x16x32_f16 a[0:3], v[0:1], v[2:5], v6      # a[0:3]:rw v[0:1]:r v[2:5]:r v6:r
          gfx1100 # image_load v[0:1], [v4, v9], s[0:7] dmask:3 dim:2D        # v[0:1]:w v4:r v9:r s[0:7]:r
          gfx1100 # v_dual_fmac_f32 v0, v1, v2 :: v_dual_mov_b32 v3, v4       # v0:rw v1:r v2:r v3:w v4:r
          """)
  void tied(String target, String text, String expected) {
    assertEquals(expected, explicit(target, text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          false # gfx900  # global_load_short_d16_hi v0, v[2:3], off
          false # gfx900  # ds_read_u16_d16 v0, v2
          false # gfx1100 # global_load_d16_hi_b16 v0, v[2:3], off
          true  # gfx1100 # global_load_u16 v0, v[2:3], off
          false # gfx1100 # v_add_f16 v0.h, v1.l, v2.l
          false # gfx1100 # v_add_f16 v0.l, v1.l, v2.l
          true  # gfx900  # v_add_f16 v0, v1, v2
          false # gfx1100 # v_fma_mixhi_f16 v0, v1, v2, v3
          false # gfx942  # v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE
          true  # gfx942  # v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD
          true  # gfx942  # v_mov_b32_sdwa v0, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE
          false # gfx942  # v_writelane_b32 v0, s1, 2
          false # gfx942  # v_mov_b32_dpp v0, v1 row_shl:1 row_mask:0x3 bound_ctrl:1
          false # gfx942  # v_mov_b32_dpp v0, v1 row_shl:1 bank_mask:0x1 bound_ctrl:1
          false # gfx942  # v_mov_b32_dpp v0, v1 row_shl:1
          true  # gfx942  # v_mov_b32_dpp v0, v1 row_shl:1 bound_ctrl:1
          false # gfx942  # s_cmov_b32 s0, s1
          false # gfx942  # s_cmovk_i32 s0, 1
          true  # gfx942  # s_cselect_b32 s0, s1, s2
          false # gfx942  # v_cvt_pk_fp8_f32 v0, v1, v2
          false # gfx1100 # v_movreld_b32 v0, v1
          """)
  void onlyAFullWriteEndsAValuesLife(boolean overwrites, String target, String text) {
    Usage result = target(target).parse(text).effects().get(0).usage();

    assertTrue(result.writes());
    assertEquals(overwrites, result.overwrites(), result::toString);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942  # v_mfma_f32_32x32x8_f16 v[0:15], v[16:17], v[18:19], 0     # v[0:15]:we v[16:17]:r v[18:19]:r
          gfx942  # v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], 0         # v[0:3]:w v[4:5]:r v[6:7]:r
          gfx942  # v_qsad_pk_u16_u8 v[0:1], v[2:3], v4, v[6:7]               # v[0:1]:we v[2:3]:r v4:r v[6:7]:r
          gfx1100 # v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7] # v[0:7]:we v[8:15]:r v[16:23]:r v[0:7]:r
          gfx942  # s_movrels_b32 s0, s1                                      # s0:w s1:ri
          gfx942  # s_movreld_b32 s0, s1                                      # s0:wi s1:r
          gfx1100 # v_movrels_b32 v0, v1                                      # v0:w v1:ri
          gfx1100 # v_movrelsd_b32 v0, v1                                     # v0:wi v1:ri
          """)
  void earlyClobberAndIndexed(String target, String text, String expected) {
    assertEquals(expected, explicit(target, text));
  }

  @Test
  void whateverIsIndexedReadsM0() {
    for (Target target : List.of(GFX942, GFX1100)) {
      List<Form> indexed =
          target.forms().stream()
              .filter(form -> form.slots().stream().anyMatch(slot -> slot.usage().indexed()))
              .toList();
      IsaArbitraries.instructions(indexed)
          .sampleStream()
          .limit(200)
          .forEach(each -> assertContains("(m0:r)", describe(each.effects())));
    }
  }

  @Test
  void anEffectNamesItsOperand() {
    Instruction add = GFX942.parse("v_add_u32 v7, 1, v9");

    assertEquals(
        List.of(0, 2, RegisterEffect.IMPLICIT),
        add.effects().stream().map(RegisterEffect::operand).toList());
  }

  private static String explicit(String target, String text) {
    return describe(
        target(target).parse(text).effects().stream()
            .filter(effect -> effect.operand() != RegisterEffect.IMPLICIT)
            .toList());
  }

  /** Operands in order, then implicit registers by name. */
  private static String describe(List<RegisterEffect> effects) {
    return effects.stream()
        .map(EffectsTest::describe)
        .sorted(Comparator.comparing(word -> word.startsWith("(") ? word : ""))
        .collect(Collectors.joining(" "));
  }

  private static String describe(RegisterEffect effect) {
    Usage usage = effect.usage();
    String word =
        effect.register()
            + ":"
            + (usage.reads() ? "r" : "")
            + (usage.writes() ? "w" : "")
            + (usage.partial() ? "p" : "")
            + (usage.earlyClobber() ? "e" : "")
            + (usage.indexed() ? "i" : "");
    return effect.operand() == RegisterEffect.IMPLICIT ? "(" + word + ")" : word;
  }
}
