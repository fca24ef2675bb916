package org.gfxisa.gfx9.emit;

import static org.gfxisa.gfx9.emit.Gfx9Operands.*;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.OptionalInt;
import org.gfxisa.Immediate;
import org.gfxisa.IsaException;
import org.gfxisa.Target;
import org.gfxisa.Targets;
import org.gfxisa.emit.EmittedCode;
import org.gfxisa.emit.Label;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class Gfx9EmitterTest {
  private final Target target = Targets.get("gfx942");
  private final Gfx9Emitter e = new Gfx9Emitter(target);

  private static void assertRefused(String part, Executable call) {
    String message = assertThrows(IsaException.class, call).getMessage();
    assertTrue(message.contains(part), message);
  }

  private void nops(int count) {
    for (int n = 0; n < count; n++) {
      e.s_nop(0);
    }
  }

  @Test
  void aFailedCallLeavesNoModifierToTheNext() {
    e.ds_read_b32(v(0), v(1));
    assertThrows(NullPointerException.class, () -> e.ds_read_b32(v(0), null, offset(8)));
    e.ds_read_b32(v(0), v(1));
    assertEquals("ds_read_b32 v0, v1\n".repeat(2), e.finish().toString());
  }

  @Test
  void picksTheShortestEncodingUnlessTold() {
    e.v_add_f32(v(0), s(1), v(2));
    e.v_add_f32(v(0), v(1), s(2));
    e.v_add_f32(v(0), v(1), v(2), E64);
    e.v_add_f32(v(0), v(1).neg(), v(2).abs(), CLAMP, mul(2));
    e.v_add_f32(v(0), v(1), v(2), quad_perm(1, 0, 3, 2));
    e.v_add_f16(v(0), v(1), v(2), src0_sel(WORD_1));
    assertEquals(
        """
        v_add_f32_e32 v0, s1, v2
        v_add_f32_e64 v0, v1, s2
        v_add_f32_e64 v0, v1, v2
        v_add_f32_e64 v0, -v1, |v2| clamp mul:2
        v_add_f32_dpp v0, v1, v2 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf
        v_add_f16_sdwa v0, v1, v2 dst_sel:DWORD dst_unused:UNUSED_PRESERVE src0_sel:WORD_1 src1_sel:DWORD
        """,
        e.finish().toString());
    assertRefused("src1", () -> e.v_add_f32(v(0), v(1), s(2), E32));
    assertRefused("has no 'v_fma_f32_sdwa'", () -> e.v_fma_f32(v(0), v(1), v(2), v(3), SDWA));
    assertRefused("_e32", () -> e.v_add_f32(v(0), v(1), v(2), E64, E32));
  }

  @Test
  void immediatesKeepTheirType() {
    e.v_mov_b32(v(0), i(1));
    e.v_mov_b32(v(0), f(1));
    e.v_mul_f32(v(0), f(3), v(1));
    e.v_mul_f16(v(0), f(3), v(1));
    e.v_mul_f32(v(0), f(-0.0), v(1));
    e.s_mov_b32(s(0), i(-32769));
    assertEquals(
        """
        v_mov_b32_e32 v0, 1
        v_mov_b32_e32 v0, 1.0
        v_mul_f32_e32 v0, 0x40400000, v1
        v_mul_f16_e32 v0, 0x4200, v1
        v_mul_f32_e32 v0, 0x80000000, v1
        s_mov_b32 s0, 0xffff7fff
        """,
        e.finish().toString());
  }

  @Test
  void namesMemoryAndSymbolicArguments() {
    e.s_load_dwordx2(s(4, 5), s(0, 1), 16);
    e.global_load_dword(v(1), v(2, 3), OFF, offset(-8));
    e.global_atomic_add(v(1), v(2), v(3), s(4, 5), SC0);
    e.buffer_load_dword(v(1), v(2), s(8, 11), i(0), OFFEN, offset(4), NT);
    e.s_waitcnt(vmcnt(1).and(lgkmcnt(0)));
    e.s_getreg_b32(s(0), hwreg(HW_REG_MODE, 4, 2));
    e.v_pk_add_f16(v(0), v(1), v(2), op_sel(1, 0));
    assertEquals(
        """
        s_load_dwordx2 s[4:5], s[0:1], 0x10
        global_load_dword v1, v[2:3], off offset:-8
        global_atomic_add v1, v2, v3, s[4:5] sc0
        buffer_load_dword v1, v2, s[8:11], 0 offen offset:4 nt
        s_waitcnt vmcnt(1) lgkmcnt(0)
        s_getreg_b32 s0, hwreg(HW_REG_MODE, 4, 2)
        v_pk_add_f16 v0, v1, v2 op_sel:[1,0]
        """,
        e.finish().toString());
  }

  @Test
  void aRefusedCallAddsNothing() {
    assertRefused("even register", () -> e.v_add_f64(v(0, 1), v(6, 7), v(3, 4)));
    assertRefused("constant bus", () -> e.v_add_f32(v(0), s(1), s(2), E64));
    assertRefused("gfx942 has no instruction", () -> e.v_mad_f32(v(0), v(1), v(2), v(3)));
    assertRefused("offset", () -> e.ds_read_b32(v(0), v(1), offset(65536)));
    assertRefused("0 to 3", () -> e.v_mov_b32(v(0), v(1), quad_perm(0, 1, 2, 4)));
    assertRefused("'other'", () -> e.s_branch(new Gfx9Emitter(target).label("other")));
    assertRefused("names data", () -> e.s_branch(e.ints("table")));
    assertRefused("64-bit", () -> e.longBranch(s(0), e.label("far")));
    byte[] twoScalars = HexFormat.of().parseHex("000001d101040000");
    assertRefused("constant bus", () -> e.emit(target.decode(twoScalars).get(0)));
    e.v_add_f32(v(0), v(1), v(2));
    assertEquals("v_add_f32_e32 v0, v1, v2\n", e.finish().toString());
  }

  @Test
  void labelsGoForwardAndBack() {
    Label done = e.label("done");
    Label loop = e.here("loop");
    e.s_cbranch_execz(done);
    e.v_mov_b32(v(0), i(1000));
    e.emit(target.parse("s_cbranch_scc1 77"), loop);
    e.bind(done);
    e.s_endpgm();
    EmittedCode code = e.finish();
    assertEquals(16, code.instructions().get(0).branchTarget(0).orElseThrow());
    assertEquals(0, code.instructions().get(2).branchTarget(12).orElseThrow());
    assertEquals(16, code.offsetOf(done));
    assertEquals(12, code.offsetOf(2));
    assertEquals(OptionalInt.of(2), code.numberAt(12));
    assertEquals(OptionalInt.empty(), code.numberAt(8));
    assertRefused("'done' is bound already", () -> e.bind(done));
  }

  @Test
  void anUnboundLabelIsNamed() {
    e.s_branch(e.label("nowhere"));
    assertRefused("'nowhere' is never bound", e::finish);
  }

  @Test
  void aBranchReachesExactlySixteenBits() {
    Label start = e.here("start");
    Label end = e.label("end");
    e.s_branch(end);
    nops(32766);
    e.s_branch(start);
    e.bind(end);
    assertEquals(4 * 32768, e.finish().offsetOf(end));
    e.s_branch(start);
    assertRefused("'start' is -32769 words", e::finish);
  }

  @Test
  void aLongBranchReachesFurther() {
    Label start = e.here("start");
    nops(40000);
    e.longBranch(s(4, 5), start);
    assertTrue(
        e.finish()
            .toString()
            .endsWith(
                """
                s_getpc_b64 s[4:5]
                s_add_u32 s4, s4, 0xfffd8efc
                s_addc_u32 s5, s5, lit(0xffffffff)
                s_setpc_b64 s[4:5]
                """));
  }

  @Test
  void dataAndCallsAreRelativeToThePc() {
    e.data("odd", new byte[] {1}, 1);
    Label table = e.floats("table", 1.5f, 2.5f);
    Label function = e.label("function");
    e.loadAddress(s(0, 1), table);
    e.call(s(30, 31), function);
    e.s_endpgm();
    e.bind(function);
    e.s_setpc_b64(s(30, 31));
    EmittedCode code = e.finish();
    ByteBuffer bytes = ByteBuffer.wrap(code.toBytes()).order(ByteOrder.LITTLE_ENDIAN);
    assertEquals(80, code.offsetOf(table));
    assertEquals(2.5f, bytes.getFloat(4 + bytes.getInt(8) + 4));
    assertEquals(48, code.offsetOf(function));
    assertEquals(48, 24 + bytes.getInt(28));
    assertRefused("power of two", () -> e.data("bad", new byte[1], 3));
  }

  @Test
  void literalsArePatchedInTheirOperandsTypes() {
    Immediate scale = e.patchable("scale", f(1));
    e.v_mul_f32(v(0), scale, v(1));
    e.v_mul_f32(v(0), f(1).asLiteral(), v(1));
    e.v_mul_f16(v(0), scale, v(1));
    e.v_fmaak_f32(v(0), scale, v(1), scale);
    assertRefused("takes it", () -> e.v_fmaak_f32(v(0), scale, v(1), f(1)));
    assertRefused("input modifiers", () -> e.v_mul_f32(v(0), scale.neg(), v(1)));
    EmittedCode code = e.finish();
    assertArrayEquals(new int[] {4, 20, 28}, code.literalOffsets("scale"));
    assertEquals(
        """
        v_mul_f32_e32 v0, lit(0x40000000), v1
        v_mul_f32_e32 v0, lit(0x3f800000), v1
        v_mul_f16_e32 v0, lit(0x4000), v1
        v_fmaak_f32 v0, lit(0x40000000), v1, 0x40000000
        """,
        code.patch("scale", f(2)).toString());
    assertRefused("f16", () -> code.patch("scale", f(1e9)));
    assertRefused("[scale]", () -> code.patch("shift", i(1)));
    assertRefused("already", () -> e.patchable("scale", i(0)));
    e.patchable("unused", i(0));
    assertRefused("'unused'", e::finish);
  }

  @Test
  void resetLeavesFinishedCodeAlone() {
    Label old = e.here("old");
    e.s_branch(old);
    EmittedCode first = e.finish();
    e.reset();
    e.s_endpgm();
    assertEquals("s_endpgm\n", e.finish().toString());
    assertEquals("s_branch 65535\n", first.toString());
    assertRefused("'old'", () -> e.s_branch(old));
  }
}
