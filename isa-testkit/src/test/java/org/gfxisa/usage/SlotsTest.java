package org.gfxisa.usage;

import static org.gfxisa.Register.a;
import static org.gfxisa.Register.v;
import static org.gfxisa.usage.Fixtures.GFX1100;
import static org.gfxisa.usage.Fixtures.GFX942;
import static org.gfxisa.usage.Fixtures.target;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.gfxisa.Form;
import org.gfxisa.Immediate;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Modifier;
import org.gfxisa.ModifierSlot;
import org.gfxisa.Operand;
import org.gfxisa.Range;
import org.gfxisa.RegisterFile;
import org.gfxisa.RegisterList;
import org.gfxisa.ScalarRegister;
import org.gfxisa.Slot;
import org.gfxisa.Symbolic;
import org.gfxisa.Target;
import org.gfxisa.ValueType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a JIT asks before it builds. */
class SlotsTest {
  @Test
  void tellsFileWidthAndAlignment() {
    Slot result = slot(GFX942, "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], 0", 0);

    assertEquals(Set.of(RegisterFile.VGPR, RegisterFile.AGPR), result.files());
    assertEquals(16, result.width());
    assertEquals(2, result.alignment(RegisterFile.AGPR));
    assertTrue(result.accepts(a(2, 17)));
    assertFalse(result.accepts(a(1, 16)));
    assertFalse(result.accepts(a(0, 3)));
    assertEquals(1, slot(GFX1100, "v_add_f64 v[1:2], 0, 0", 0).alignment(RegisterFile.VGPR));
    assertEquals(
        4, slot(GFX942, "s_load_dwordx8 s[4:11], s[0:1], 0", 0).alignment(RegisterFile.SGPR));
  }

  @Test
  void aMaskIsAsWideAsTheWave() {
    Slot narrow = slot(GFX1100, "v_cmp_eq_u32_e64 s0, v1, v2", 0);

    assertEquals(ValueType.LANE_MASK, narrow.type());
    assertEquals(1, narrow.width());
    assertEquals(2, slot(GFX1100.withWaveSize(64), "v_cmp_eq_u32_e64 s[0:1], v1, v2", 0).width());
  }

  @Test
  void tellsInlineConstantsByType() {
    Slot single = slot(GFX942, "v_add_f32 v0, v1, v2", 1);
    Slot half = slot(GFX942, "v_add_f16 v0, v1, v2", 1);
    Slot wide = slot(GFX942, "v_add_f64 v[0:1], v[2:3], v[4:5]", 1);

    for (Slot slot : List.of(single, half, wide)) {
      assertTrue(slot.isInline(Immediate.ofInt(64)));
      assertTrue(slot.isInline(Immediate.ofInt(-16)));
      assertTrue(slot.isInline(Immediate.ofFloat(-4)));
      assertFalse(slot.isInline(Immediate.ofInt(65)));
      assertFalse(slot.isInline(Immediate.ofInt(-17)));
      assertFalse(slot.isInline(Immediate.ofFloat(-0.0)));
      assertFalse(slot.isInline(Immediate.ofFloat(Double.NaN)));
      assertFalse(slot.isInline(Immediate.ofInt(1).asLiteral()));
    }
    assertTrue(single.isInline(Immediate.ofInt(0x3f800000)));
    assertFalse(single.isInline(Immediate.ofInt(0x3c00)));
    assertTrue(half.isInline(Immediate.ofInt(0x3c00)));
    assertFalse(slot(GFX942, "v_add_f32 v0, v1, v2", 2).isInline(Immediate.ofInt(0)));
  }

  @Test
  void tellsWhereALiteralMayGo() {
    assertTrue(slot(GFX942, "v_add_f32 v0, v1, v2", 1).acceptsLiteral());
    assertFalse(slot(GFX942, "v_fma_f32 v0, v1, v2, v3", 1).acceptsLiteral());
    assertTrue(slot(GFX1100, "v_fma_f32 v0, v1, v2, v3", 1).acceptsLiteral());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      commentCharacter = '\0',
      textBlock =
          """
          gfx942  # global_load_dword v0, v[2:3], off    # -4096 # 4095
          gfx942  # flat_load_dword v0, v[2:3]           # 0     # 4095
          gfx942  # buffer_load_dword v0, off, s[0:3], 0 # 0     # 4095
          gfx942  # ds_read_b32 v0, v1                   # 0     # 65535
          gfx1100 # scratch_load_b32 v0, v1, off         # -4096 # 4095
          """)
  void tellsOffsetRanges(String target, String text, int min, int max) {
    Instruction load = target(target).parse(text);
    ModifierSlot offset =
        load.form().modifierSlots().stream()
            .filter(slot -> slot.name().equals("offset"))
            .findFirst()
            .orElseThrow();

    assertEquals(Optional.of(new Range(min, max)), offset.range());
    for (int fits : new int[] {min, max}) {
      assertEquals(
          OptionalLong.of(fits), load.withModifier(Modifier.offset(fits)).modifier("offset"));
    }
    for (long beyond : new long[] {min - 1, max + 1, 1L << 32}) {
      assertFalse(offset.accepts(Modifier.of("offset", beyond)));
      assertThrows(
          InstructionException.class, () -> load.withModifier(Modifier.of("offset", beyond)));
    }
  }

  @Test
  void tellsTheRangeOfANumberOperand() {
    assertEquals(
        Optional.of(new Range(-(1 << 20), (1 << 20) - 1)),
        slot(GFX942, "s_load_dword s0, s[2:3], 4", 2).range());
    assertEquals(Optional.empty(), slot(GFX942, "s_load_dword s0, s[2:3], 4", 1).range());
  }

  @Test
  void tellsTheConstantBusLimit() {
    assertEquals(1, GFX942.parse("v_fma_f32 v0, v1, v2, v3").form().constantBusLimit());
    assertEquals(2, GFX1100.parse("v_fma_f32 v0, v1, v2, v3").form().constantBusLimit());
    assertEquals(1, GFX1100.parse("v_lshlrev_b64 v[0:1], v2, v[4:5]").form().constantBusLimit());
    assertEquals(Integer.MAX_VALUE, GFX942.parse("s_add_u32 s0, s1, s2").form().constantBusLimit());
  }

  @Test
  void anImagesDataFollowsItsModifiers() {
    Slot data = slot(GFX1100, "image_load v0, v1, s[0:7] dmask:1 dim:1D", 0);

    assertEquals(3, data.given(List.of(Modifier.of("dmask", 0xb))).width());
    assertEquals(
        3,
        data.given(List.of(Modifier.of("dmask", 0xf), Modifier.of("d16"), Modifier.of("tfe")))
            .width());
  }

  @Test
  void anythingThatNoSlotTakesIsRefusedWithoutThrowing() {
    List<Operand> misfits =
        List.of(
            v(0, 30),
            ScalarRegister.named(RegisterFile.MODE),
            Immediate.ofInt(Long.MIN_VALUE + 1),
            Symbolic.of("nothing", -1),
            RegisterList.of(),
            v(1).sext().neg());
    for (Target target : List.of(GFX942, GFX1100)) {
      for (Form form : target.forms()) {
        for (Operand misfit : misfits) {
          for (Slot slot : form.slots()) {
            assertFalse(slot.accepts(misfit), () -> form + " takes " + misfit + " as " + slot);
          }
          int count = Math.max(form.slots().size(), 1);
          assertTrue(form.refusal(Collections.nCopies(count, misfit)).isPresent());
        }
      }
    }
  }

  private static Slot slot(Target target, String text, int index) {
    return target.parse(text).form().slots().get(index);
  }
}
