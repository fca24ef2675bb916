package org.gfxisa.usage;

import static org.gfxisa.usage.Fixtures.GFX1100;
import static org.gfxisa.usage.Fixtures.GFX942;
import static org.gfxisa.usage.Fixtures.hex;
import static org.gfxisa.usage.Fixtures.target;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Locale;
import org.gfxisa.Instruction;
import org.gfxisa.Targets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Instructions as people type them. */
class TextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942  # V_ADD_F32 v0, v1, v2                       # v_add_f32_e32 v0, v1, v2
          gfx942  # v_add_f32 v0 v1 s2                         # v_add_f32_e64 v0, v1, s2
          gfx942  # v_add_f32 v0, neg(abs(v1)), v2 mul:2       # v_add_f32_e64 v0, -|v1|, v2 mul:2
          gfx942  # v_mov_b32 v[2*2], (1 << 4) | 3             # v_mov_b32_e32 v4, 19
          gfx942  # v_mov_b32 v0, 0x3f800000                   # v_mov_b32_e32 v0, 1.0
          gfx942  # v_mov_b32 v0, 0xFFFFFFFF                   # v_mov_b32_e32 v0, -1
          gfx942  # v_mov_b32 v0, -17                          # v_mov_b32_e32 v0, 0xffffffef
          gfx942  # v_add_f16 v0, 1.5, v1                      # v_add_f16_e32 v0, 0x3e00, v1
          gfx942  # v_ceil_f64 v[0:1], 1.5                     # v_ceil_f64_e32 v[0:1], 0x3ff80000
          gfx942  # s_mov_b64 [s2,s3], [exec_lo,exec_hi]       # s_mov_b64 s[2:3], exec
          gfx942  # v_frexp_exp_i32_f32 v0, v1                 # v_frexp_exp_i32_f32_e32 v0, v1
          gfx942  # V_Frexp_EXP_i32_f32 v0, v1                 # v_frexp_exp_i32_f32_e32 v0, v1
          gfx942  # v_accvgpr_read v0, acc3                    # v_accvgpr_read_b32 v0, a3
          gfx942  # v_mfma_f32_4x4x1f32 a[0:3], v0, v1, 0      # v_mfma_f32_4x4x1_16b_f32 a[0:3], v0, v1, 0
          gfx942  # s_waitcnt lgkmcnt(0) & vmcnt(1)            # s_waitcnt vmcnt(1) lgkmcnt(0)
          gfx942  # s_waitcnt 0                                # s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
          gfx942  # s_waitcnt vmcnt_sat(100) expcnt(0)         # s_waitcnt expcnt(0)
          gfx942  # s_getreg_b32 s0, hwreg(1, 4, 2)            # s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, 2)
          gfx942  # s_sendmsg 1                                # s_sendmsg sendmsg(MSG_INTERRUPT)
          gfx942  # ds_swizzle_b32 v0, v1 offset:0x41f         # ds_swizzle_b32 v0, v1 offset:swizzle(SWAP,1)
          gfx942  # ds_read_b32 v0, v1 offset:4*8              # ds_read_b32 v0, v1 offset:32
          gfx1100 # s_load_dwordx2 s[0:1], s[2:3], 8           # s_load_b64 s[0:1], s[2:3], 0x8
          gfx1100 # v_add_f16 v0, v1, v2                       # v_add_f16_e32 v0.l, v1.l, v2.l
          gfx1100 # v_add_f16 v200.l, v1.h, v2.l               # v_add_f16_e64 v200.l, v1.h, v2.l op_sel:[1,0,0]
          gfx1100 # v_pk_fmac_f16 v1, 0x400040, v2             # v_pk_fmac_f16 v1, 64, v2
          gfx1100 # v_pk_fmac_f16 v1, lit(0x10001), v2         # v_pk_fmac_f16 v1, lit(0x10001), v2
          gfx1100 # v_pk_fmac_f16 v1, 0x410041, v2             # v_pk_fmac_f16 v1, 0x410041, v2
          gfx1100 # s_delay_alu 0x91                           # s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
          gfx1100 # s_waitcnt_depctr 0xf9f                     # s_waitcnt_depctr depctr_va_vdst(0)
          gfx1100 # tbuffer_load_format_x v0, off, s[0:3], 0 format:22 # tbuffer_load_format_x v0, off, s[0:3], 0 format:[BUF_FMT_32_FLOAT]
          """)
  void printsInOneSpelling(String target, String typed, String printed) {
    assertEquals(printed, target(target).parse(typed).toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\tv_add_f32\tv0,\tv1,\tv2\r\n",
        "\ufeffv_add_f32 v0, v1, v2",
        "v_add_f32 v0,v1,v2;sum",
        "v_add_f32 v0 , v1 , v2 // \u548c",
        "v_add_f32 v0, /* left */ v1, v2",
      })
  void blanksAndCommentsMeanNothing(String text) {
    assertEquals("01050002", hex(GFX942, GFX942.parse(text)));
  }

  @Test
  void theLocaleMeansNothing() {
    Locale before = Locale.getDefault();
    try {
      for (String tag : List.of("tr-TR", "de-DE", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertEquals(
            "v_min_i32_e32 v10, 0.5, v1",
            Targets.get("GFX9-GENERIC").parse("V_MIN_I32 v10, 0.5, v1").toString());
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void anOperandsOwnTextIsReadBack() {
    Instruction fma = GFX1100.parse("v_fma_f32 v0, -|v1|, neg(2.0), lit(0x1)");
    List<String> operands = fma.operands().stream().map(Object::toString).toList();

    assertEquals(fma, GFX1100.parse("v_fma_f32 " + String.join(", ", operands)));
  }
}
