package org.gfxisa.usage;

import static org.gfxisa.Register.a;
import static org.gfxisa.Register.s;
import static org.gfxisa.Register.v;
import static org.gfxisa.usage.Fixtures.GFX1100;
import static org.gfxisa.usage.Fixtures.GFX942;
import static org.gfxisa.usage.Fixtures.assertContains;
import static org.gfxisa.usage.Fixtures.hex;
import static org.gfxisa.usage.Fixtures.target;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Modifier;
import org.gfxisa.Off;
import org.gfxisa.Opcode;
import org.gfxisa.Operand;
import org.gfxisa.Symbolic;
import org.gfxisa.Targets;
import org.gfxisa.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Making instructions from operands, changing them, and reading them. */
class BuildingTest {
  @Test
  void buildsInTheShortestFormThatFits() {
    Opcode add = GFX942.opcode("v_add_f32");

    assertEquals("v_add_f32_e32 v0, s1, v2", add.create(v(0), s(1), v(2)).toString());
    assertEquals("v_add_f32_e64 v0, v1, s2", add.create(v(0), v(1), s(2)).toString());
    assertEquals(
        "v_add_f32_e64 v0, -|v1|, v2", add.create(v(0), v(1).abs().neg(), v(2)).toString());
    assertEquals(
        "v_add_f32_dpp v0, v1, v2 row_shr:1 row_mask:0xf bank_mask:0xf",
        add.create(v(0), v(1), v(2), Modifier.of("row_shr", 1)).toString());
  }

  @Test
  void aConstantSaysWhetherItIsAFloat() {
    Opcode move = GFX942.opcode("v_mov_b32");

    assertEquals("8102007e", hex(GFX942, move.create(v(0), Immediate.ofInt(1))));
    assertEquals("f202007e", hex(GFX942, move.create(v(0), Immediate.ofFloat(1))));
    assertEquals("ff02007e0000c03f", hex(GFX942, move.create(v(0), Immediate.ofFloat(1.5))));
    assertEquals(
        "ff02007e01000000", hex(GFX942, move.create(v(0), Immediate.ofInt(1).asLiteral())));
  }

  @Test
  void aSymbolicOperandMeansTheSameOnEveryTarget() {
    Symbolic loads = Symbolic.of("vmcnt", 17);

    assertEquals("714f8cbf", hex(GFX942, GFX942.opcode("s_waitcnt").create(loads)));
    assertEquals("f74789bf", hex(GFX1100, GFX1100.opcode("s_waitcnt").create(loads)));
    assertEquals(
        List.of(loads.with("expcnt", 7).with("lgkmcnt", 15)),
        GFX942.parse("s_waitcnt vmcnt(17)").operands());
    assertContains(
        "vmcnt 0 to 63",
        GFX942.opcode("s_waitcnt").refusal(List.of(Symbolic.of("vmcnt", 64))).orElseThrow());
  }

  @Test
  void readsOperandsAndModifiers() {
    Instruction load = GFX942.parse("global_load_dwordx2 a[2:3], v[4:5], off offset:-8 nt");

    assertEquals(List.of(a(2, 3), v(4, 5), Off.OFF), load.operands());
    assertEquals(List.of(Modifier.offset(-8), Modifier.of("nt")), load.modifiers());
    assertEquals(OptionalLong.of(0), load.modifier("sc0"));
    assertEquals(OptionalLong.empty(), load.modifier("clamp"));
  }

  @Test
  void aRefusalIsWhatCreateWouldThrow() {
    Opcode add = GFX942.opcode("v_add_f32");
    List<Operand> twoScalars = List.of(v(0), s(1), s(2));

    assertEquals(Optional.empty(), add.refusal(List.of(v(0), s(1), s(1))));
    assertEquals(
        add.refusal(twoScalars).orElseThrow(),
        assertThrows(InstructionException.class, () -> add.create(twoScalars)).getMessage());
    assertContains("takes 3 operands", add.refusal(Collections.nCopies(100, v(0))).orElseThrow());
    assertTrue(add.refusal(Collections.nCopies(100, Modifier.of("clamp"))).isPresent());
  }

  @Test
  void changesOneOperand() {
    Instruction add = GFX942.parse("v_add_f32 v0, v1, v2");

    assertEquals("v_add_f32_e32 v9, v1, v2", add.withOperand(0, v(9)).toString());
    assertEquals("v_add_f32_e64 v0, v1, s2", add.withOperand(2, s(2)).toString());
    assertEquals(
        "v_add_f32_e64 v0, v1, v2", add.withOperand(2, s(2)).withOperand(2, v(2)).toString());
    assertEquals("v_add_f32_e32 v0, v1, v2", add.toString());
    assertThrows(InstructionException.class, () -> add.withOperand(0, s(0)));
    assertThrows(InstructionException.class, () -> add.withOperand(3, v(0)));
    assertThrows(InstructionException.class, () -> add.withOperand(-1, v(0)));
  }

  @Test
  void aChangeKeepsTheModifiers() {
    Instruction load = GFX1100.parse("global_load_b32 v0, v1, s[2:3] offset:16 glc");

    assertEquals(
        "global_load_b32 v0, v1, s[8:9] offset:16 glc", load.withOperand(2, s(8, 9)).toString());
    assertEquals(
        "global_load_b32 v0, v1, s[2:3] offset:16",
        load.withModifier(Modifier.of("glc", 0)).toString());
  }

  @Test
  void aHalfAndItsSelectorChangeTogether() {
    Instruction add = GFX1100.parse("v_add_f16_e64 v0.l, v1.h, v2.l");

    assertEquals("v_add_f16_e64 v0.l, v1.l, v2.l", add.withOperand(1, v(1).low()).toString());
    assertEquals(
        "v_add_f16_e64 v0.h, v1.l, v2.l op_sel:[0,0,1]",
        add.withModifier(Modifier.of("op_sel", 0b100)).toString());
    assertEquals(
        "v_add_f16_e64 v200.h, v1.h, v2.l op_sel:[1,0,1]",
        GFX1100.parse("v_add_f16 v0.l, v1.h, v2.l").withOperand(0, v(200).high()).toString());
  }

  @Test
  void equalityIsByBits() {
    Instruction built = GFX1100.parse("s_load_b32 s0, s[0:1], 0x0");
    Instruction decoded = GFX1100.decode(GFX1100.encode(List.of(built))).get(0);

    assertEquals("s_load_b32 s0, s[0:1], null", decoded.toString());
    assertEquals(built, decoded);
    assertNotEquals(GFX942.parse("v_mov_b32 v0, 1"), GFX942.parse("v_mov_b32 v0, lit(1)"));
    assertNotEquals(GFX942.parse("s_nop 0"), GFX1100.parse("s_nop 0"));
    assertEquals(GFX942.parse("s_nop 0"), Targets.get("gfx942:xnack+").parse("s_nop 0"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942  # s_branch 0            # 4100
          gfx942  # s_branch -1           # 4096
          gfx942  # s_branch 65535        # 4096
          gfx942  # s_cbranch_scc1 32767  # 135168
          gfx942  # s_call_b64 s[0:1], 3  # 4112
          gfx1100 # s_cbranch_execz -1025 # 0
          """)
  void aBranchHasATarget(String target, String text, long destination) {
    assertEquals(OptionalLong.of(destination), target(target).parse(text).branchTarget(4096));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s_setpc_b64 s[0:1]", "s_nop 3", "s_endpgm"})
  void nothingElseHasOne(String text) {
    assertEquals(OptionalLong.empty(), GFX942.parse(text).branchTarget(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942  # s_cbranch_scc0 1                           # SALU BRANCH CONDITIONAL
          gfx942  # s_swappc_b64 s[0:1], s[2:3]                # SALU BRANCH INDIRECT CALL
          gfx942  # s_endpgm                                   # SALU END
          gfx942  # s_waitcnt vmcnt(0)                         # SALU WAIT
          gfx942  # s_load_dword s0, s[2:3], 0                 # SMEM LOAD
          gfx942  # global_store_dword v[0:1], v2, off         # VMEM GLOBAL STORE
          gfx942  # flat_atomic_add v[0:1], v2                 # VMEM FLAT LOAD STORE ATOMIC
          gfx942  # ds_read_b32 v0, v1                         # DS LOAD
          gfx942  # v_exp_f32 v0, v1                           # VALU TRANSCENDENTAL
          gfx942  # v_cmp_eq_u32_sdwa vcc, v0, v1              # VALU COMPARE SDWA
          gfx942  # v_mfma_f32_4x4x1_16b_f32 a[0:3], v0, v1, 0 # VALU MATRIX PACKED
          gfx1100 # v_mov_b32 v0, v1 dpp8:[0,1,2,3,4,5,6,7]    # VALU DPP
          """)
  void hasTraits(String target, String text, String traits) {
    Set<Trait> actual = EnumSet.copyOf(target(target).parse(text).form().traits());
    actual.remove(Trait.SIDE_EFFECTS);

    assertEquals("[" + traits.replace(" ", ", ") + "]", actual.toString());
  }

  @Test
  void registersKnowTheirBounds() {
    assertTrue(v(0, 3).overlaps(v(3).high()));
    assertFalse(v(3).low().overlaps(v(3).high()));
    assertFalse(v(3).overlaps(a(3)));
    assertEquals(s(6, 7), s(4, 7).slice(2, 2));
    assertThrows(InstructionException.class, () -> v(256));
    assertThrows(InstructionException.class, () -> v(3, 2));
    assertThrows(InstructionException.class, () -> v(0, Integer.MAX_VALUE));
    assertThrows(InstructionException.class, () -> v(0, 1).high());
    assertThrows(InstructionException.class, () -> s(4, 7).slice(3, 2));
  }
}
