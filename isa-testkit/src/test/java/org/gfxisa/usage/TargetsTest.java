package org.gfxisa.usage;

import static org.gfxisa.usage.Fixtures.GFX1100;
import static org.gfxisa.usage.Fixtures.GFX942;
import static org.gfxisa.usage.Fixtures.assertContains;
import static org.gfxisa.usage.Fixtures.bytes;
import static org.gfxisa.usage.Fixtures.hex;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.gfxisa.Instruction;
import org.gfxisa.InstructionException;
import org.gfxisa.Limits;
import org.gfxisa.Target;
import org.gfxisa.TargetException;
import org.gfxisa.Targets;
import org.gfxisa.testkit.FreshLibrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetsTest {
  @Test
  void listsProcessorsOldestGenerationFirst() {
    String gfx9 =
        "gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90a gfx90c gfx940 gfx941 gfx942 gfx950"
            + " gfx9-generic gfx9-4-generic";
    String gfx11 = "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx11-generic";
    String names = String.join(" ", Targets.names());

    assertTrue(names.startsWith(gfx9), names);
    assertContains(gfx11, names);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx90a, gfx90a",
    "gfx90a:xnack-, gfx90a:xnack-",
    "gfx90a:xnack+:sramecc-, gfx90a:sramecc-:xnack+",
    "' GFX90A:XNACK- ', gfx90a:xnack-",
    "gfx9-4-generic:sramecc+, gfx9-4-generic:sramecc+",
  })
  void readsIds(String typed, String canonical) {
    Target target = Targets.get(typed);

    assertEquals(canonical, target.id().toString());
    assertSame(target, Targets.get(canonical));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "gfx999, unknown target 'gfx999'. Installed targets: gfx900",
        "``, unknown target ''",
        "gfx1100:xnack+, gfx1100 has no xnack setting",
        "gfx900:sramecc-, gfx900 has no sramecc setting",
        "gfx90a:xnack, 'xnack' in the target ID",
        "gfx90a:xnack+:xnack-, 'xnack-' in the target ID",
        "gfx90a:, '' in the target ID",
      })
  void refusesIds(String id, String message) {
    assertContains(
        message, assertThrows(TargetException.class, () -> Targets.get(id)).getMessage());
  }

  public static final class AskForMissing implements Callable<String> {
    @Override
    public String call() {
      return assertThrows(TargetException.class, () -> Targets.get("gfx1100")).getMessage();
    }
  }

  @Test
  void namesTheArtifactOfAMissingGeneration() throws Exception {
    Object message = FreshLibrary.run(AskForMissing.class, entry -> !entry.contains("isa-gfx11"));

    assertContains("add the artifact org.gfxisa:isa-gfx11", (String) message);
  }

  @Test
  void hasWaveSizes() {
    assertEquals(List.of(64), GFX942.waveSizes());
    assertSame(GFX942, GFX942.withWaveSize(64));
    assertEquals(List.of(32, 64), GFX1100.waveSizes());
    assertEquals(32, GFX1100.waveSize());
    assertSame(GFX1100, GFX1100.withWaveSize(64).withWaveSize(32));
    for (int lanes : new int[] {32, 0, -1}) {
      assertContains(
          "gfx942 has no wave size " + lanes,
          assertThrows(TargetException.class, () -> GFX942.withWaveSize(lanes)).getMessage());
    }
  }

  @Test
  void waveSizeChangesMasksAndNotBytes() {
    byte[] code = bytes("0105227c");

    assertEquals("[v_cmp_lt_f32_e32 vcc_lo, v1, v2]", GFX1100.decode(code).toString());
    assertEquals(
        "[v_cmp_lt_f32_e32 vcc, v1, v2]", GFX1100.withWaveSize(64).decode(code).toString());
  }

  @Test
  void hasFeaturesAndBudgets() {
    assertTrue(GFX942.features().containsAll(Set.of("gfx9", "cdna3", "mfma", "xnack", "wave64")));
    assertFalse(Targets.get("gfx906").features().contains("mfma"));
    assertFalse(GFX1100.features().contains("wave64"));
    assertEquals(new Limits(102, 256, 256, 1, 65536), GFX942.limits());
    assertEquals(new Limits(106, 256, 0, 2, 65536), GFX1100.limits());
    assertEquals(160 * 1024, Targets.get("gfx950").limits().ldsBytes());
  }

  @Test
  void looksUpOpcodes() {
    assertEquals("v_add_f32", GFX942.opcode("V_ADD_F32").mnemonic());
    assertEquals("s_load_b32", GFX1100.opcode("s_load_dword").mnemonic());
    for (String missing : List.of("v_wmma_f32_16x16x16_f16", "", "v_add_f32,v_mul_f32")) {
      assertEquals(Optional.empty(), GFX942.findOpcode(missing));
    }
    assertContains(
        "did you mean v_add_f32?",
        assertThrows(InstructionException.class, () -> GFX942.opcode("v_ad_f32")).getMessage());
  }

  @Test
  void encodesAnotherTargetsInstructionOnlyIfItMeansTheSame() {
    Instruction add = Targets.get("gfx900").parse("v_add_f32 v0, v1, v2");

    assertEquals("01050002", hex(GFX942, add));
    assertThrows(InstructionException.class, () -> GFX1100.encode(List.of(add)));
    Instruction compare = GFX1100.parse("v_cmp_lt_f32 vcc_lo, v1, v2");
    assertThrows(InstructionException.class, () -> hex(GFX1100.withWaveSize(64), compare));
  }

  @Test
  void collectionsAreUnmodifiable() {
    Instruction load = GFX942.decode(bytes("108050dc02007f01")).get(0);
    for (Collection<?> collection :
        List.of(
            Targets.names(),
            GFX942.features(),
            GFX942.waveSizes(),
            GFX942.forms(),
            GFX942.opcodes(),
            GFX942.decode(bytes("000080bf")),
            load.operands(),
            load.modifiers(),
            load.effects(),
            load.form().traits(),
            load.form().slots().get(0).files(),
            load.form().slots().get(0).examples())) {
      assertThrows(UnsupportedOperationException.class, collection::clear, collection::toString);
    }
  }
}
