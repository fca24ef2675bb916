package org.gfxisa.usage;

import static org.gfxisa.usage.Fixtures.GFX942;
import static org.gfxisa.usage.Fixtures.assertContains;
import static org.gfxisa.usage.Fixtures.bytes;
import static org.gfxisa.usage.Fixtures.target;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Optional;
import org.gfxisa.Instruction;
import org.gfxisa.Register;
import org.gfxisa.SyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is refused, where, and in what words. A {@code ^} marks the place. */
class ValidationTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      quoteCharacter = '"',
      textBlock =
          """
          gfx942  # v_add_f32 v0, s1, ^s2                           # may read 1 scalar register or literal over gfx942's constant bus
          gfx942  # v_cndmask_b32 v0, s1, v2, ^vcc                  # constant bus
          gfx942  # v_div_fmas_f32 v0, ^s1, v2, v3                  # constant bus, implicit ones included
          gfx1100 # v_fma_f32 v0, s1, s2, ^0x1234                   # may read 2 distinct scalar registers or literals
          gfx942  # s_add_u32 s0, 0x1234, ^0x1235                   # has room for one literal
          gfx942  # v_fma_f32 v0, v1, v2, ^0x1234                   # or an inline constant; 0x1234 is not
          gfx942  # v_add_f64 v[0:1], v[6:7], ^v[3:4]               # gfx942 needs a 64-bit VGPR operand to start at an even register; v[3:4] does not
          gfx942  # s_load_dwordx4 ^s[2:5], s[0:1], 0               # start at a multiple of 4
          gfx942  # v_add_f32 ^v[0:1], v1, v2                       # must be a 32-bit VGPR; v[0:1] is not
          gfx942  # s_mov_b32 ^src_scc, s0                          # src_scc is read-only
          gfx942  # s_mov_b32 ^s102, s0                             # gfx942 has no register s102
          gfx942  # s_mov_b32 ^null, s0                             # gfx942 has no register null
          gfx942  # v_mov_b32 ^v256, v0                             # from 0 to 255
          gfx1100 # v_mov_b32 v0, ^a1                               # gfx1100 has no register a1
          gfx942  # v_add_u32_e64 v0, ^-v1, v2                      # does not take the input modifiers in -v1
          gfx942  # v_mfma_f32_32x32x8_f16 v[0:15], v[40:41], v[42:43], ^v[2:17] # C must be the same registers as D, or share none
          gfx942  # v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], ^a[0:3]      # must both be VGPRs or both be AGPRs
          gfx1100 # v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v3, ^v5 # different VGPR banks
          gfx1100 # v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 ^v2, v4 # one destination must be even and the other odd
          gfx1100 # v_dual_mov_b32 v0, v1 :: ^v_mov_b32 v3, v4      # cannot be the second half
          gfx1100 # v_dual_mov_b32 v0, v1^                          # expected '::'
          gfx1100 # v_cmp_eq_u32 ^s[0:1], v0, v1                    # 32-bit scalar register
          gfx1100 # image_load ^v[0:1], v4, s[0:7] dmask:7 dim:1D   # 96-bit VGPR with these modifiers
          gfx942  # global_load_dword v0, v[2:3], off ^offset:4096  # must be from -4096 to 4095 on gfx942; 4096 is not
          gfx942  # global_load_dword v0, v[2:3], off ^glc          # has no modifier 'glc' on gfx942
          gfx942  # ds_read_b32 v0, v1 offset:4 ^offset:8           # an earlier modifier
          gfx942  # v_mov_b32 v0, v1 ^dpp8:[0,1,2,3,4,5,6,7]        # has no modifier 'dpp8' on gfx942
          gfx942  # v_add_f32 v0, v1^                               # takes 3 operands
          gfx942  # v_add_f32 v0, v1, v2, ^v3                       # takes 3 operands
          gfx942  # v_add_f32 v0, v1, ^w2                           # 'w2' is not a register
          gfx942  # ^v_ad_f32 v0, v1, v2                            # did you mean v_add_f32?
          gfx942  # ^v_fma_f32_sdwa v0, v1, v2, v3                  # has no 'v_fma_f32_sdwa'; it has v_fma_f32
          gfx900  # ^v_mfma_f32_4x4x1f32 a[0:3], v0, v1, 0          # gfx900 has no instruction
          gfx942  # ^                                               # expected a mnemonic
          """)
  void saysWhatAndWhere(String target, String marked, String reason) {
    SyntaxException refusal =
        assertThrows(SyntaxException.class, () -> target(target).parse(marked.replace("^", "")));

    assertContains(reason, refusal.reason());
    assertEquals(marked.indexOf('^') + 1, refusal.column(), refusal::getMessage);
  }

  /** Each value is the last that fits, and one more in its place is refused. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          v_mov_b32 v0, ?                                # 0xffffffff  # 1
          v_mov_b32 v0, ?                                # -2147483648 # -1
          v_add_u16 v0, ?, v1                            # 65535       # 1
          s_movk_i32 s0, ?                               # 65535       # 1
          s_movk_i32 s0, ?                               # -32768      # -1
          s_branch ?                                     # 65535       # 1
          s_nop ?                                        # 65535       # 1
          s_waitcnt vmcnt(?)                             # 63          # 1
          s_waitcnt lgkmcnt(?)                           # 15          # 1
          s_load_dword s0, s[0:1], ?                     # 0xfffff     # 1
          s_getreg_b32 s0, hwreg(1, 0, ?)                # 32          # 1
          ds_read2_b32 v[0:1], v2 offset1:?              # 255         # 1
          v_mov_b32 v0, v1 row_shl:?                     # 15          # 1
          v_mov_b32 v0, v1 quad_perm:[0,0,0,?]           # 3           # 1
          v_mov_b32 v0, v1 row_shl:1 row_mask:?          # 15          # 1
          v_pk_add_f16 v0, v1, v2 op_sel:[0,?]           # 1           # 1
          """)
  void neverTruncates(String template, String last, int step) {
    long fits = Long.decode(last);
    GFX942.parse(template.replace("?", Long.toString(fits)));

    for (long beyond : new long[] {fits + step, fits + step * (1L << 32), step * (1L << 40)}) {
      String text = template.replace("?", Long.toString(beyond));
      assertThrows(SyntaxException.class, () -> GFX942.parse(text), text);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "v_add_f16 v0, 65536.0, v1",
        "v_add_f32 v0, 1e39, v1",
        "v_add_f32 v0, 1e-50, v1",
        "v_ceil_f64 v[0:1], 0.1"
      })
  void refusesAFloatThatWouldChange(String text) {
    assertThrows(SyntaxException.class, () -> GFX942.parse(text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942  # v_fma_f32 v0, s1, s1, -s1
          gfx942  # v_fma_f32 v0, s1, 1.0, 64
          gfx942  # s_add_u32 s0, 0x1234, 0x1234
          gfx942  # v_writelane_b32 v0, s1, m0
          gfx942  # v_mfma_f32_32x32x8_f16 v[0:15], v[40:41], v[42:43], v[0:15]
          gfx908  # v_add_f64 v[0:1], v[6:7], v[3:4]
          gfx1100 # v_fma_f32 v0, s1, 0x1234, 0x1234
          gfx1100 # v_fma_f32 v0, s1, s2, null
          """)
  void acceptsWhatOnlyComesClose(String target, String text) {
    assertEquals(Optional.empty(), target(target).parse(text).violation());
  }

  @Test
  void aDecodedInstructionMayBreakARuleAndSaysSo() {
    Instruction add = GFX942.decode(bytes("000001d101040000")).get(0);

    assertEquals("v_add_f32_e64 v0, s1, s2", add.toString());
    assertContains("constant bus", add.violation().orElseThrow());
    assertEquals(Optional.empty(), add.withOperand(2, Register.v(2)).violation());
  }
}
